name: Set up
description: Installs Deno and the project's packages.

runs:
  using: composite
  steps:
    - uses: denoland/setup-deno@v2
      with:
        deno-version: 2.9.6
    - if: runner.os == 'Linux'
      uses: mamba-org/setup-micromamba@v2
    - name: Let the container's user clone the checkout, which is the runner's
      if: runner.os == 'Linux'
      shell: bash
      run: git config --global --add safe.directory '*'
    - shell: bash
      run: deno install --frozen
