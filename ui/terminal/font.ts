export const FONT = '"JetBrains Mono Variable"';

/** xterm measures a cell once, so the font has to be there first. */
export const fontReady: Promise<unknown> = document.fonts.load(`13px ${FONT}`).catch(() => {});
