import { css } from "lit";

export const sidebarStyles = css`
  nav {
    container-type: inline-size;
    background: var(--surface-panel);
    -webkit-user-select: none;
    user-select: none;
  }
  .brand {
    flex: none;
    height: var(--header);
    padding: 0 8px 0 15px;
    font-weight: 600;
  }
  .group {
    flex: none;
    padding: 0 8px;
  }
  .group.main {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    margin: 4px 8px 0;
    padding: 4px 0 0;
    border-top: var(--hairline);
  }
  .group.footer {
    display: flex;
    justify-content: space-between;
    padding: 4px 8px;
    border-top: var(--hairline);
  }
  .compact > .nav-row {
    gap: 6px;
    height: 24px;
    font-size: var(--text-sm);
  }
  .compact > .nav-row > .icon {
    width: 14px;
    height: 14px;
    margin: 0 1px;
  }
  .compact .badge {
    min-width: 16px;
    height: 16px;
    padding: 0 4px;
  }
  .footer > .nav-row {
    flex: 0 1 auto;
    gap: 4px;
    width: auto;
  }
  @container (width < 250px) {
    .compact > .nav-row {
      gap: 4px;
      padding-right: 0;
    }
    .footer > .nav-row {
      padding: 0 8px;
    }
    .footer > .nav-row > .icon {
      display: none;
    }
  }
  .group .keys {
    visibility: hidden;
  }
  .group .nav-row:is(:hover, :focus-visible) .keys {
    visibility: visible;
  }
  .heading {
    flex: none;
    height: 28px;
    margin-top: 8px;
    padding: 0 10px 0 8px;
  }
  .heading > h2 {
    padding: 0 8px;
  }
  .none {
    padding: 4px 16px;
  }
  ys-virtual-list {
    padding: 0 8px 8px;
  }

  .item {
    position: relative;
  }
  .item.drop-before::before,
  .item.drop-after::before {
    content: "";
    position: absolute;
    inset: 0 4px auto;
    z-index: 1;
    height: 2px;
    border-radius: 1px;
    background: var(--accent);
  }
  .item.drop-after::before {
    inset: auto 4px 0;
  }
  .item.dragged {
    opacity: 0.5;
  }
  .item > .actions {
    position: absolute;
    top: 2px;
    right: 2px;
    gap: 0;
    opacity: 0;
  }
  .item:is(:hover, :has(:focus-visible), :has(.actions [aria-expanded="true"])) > .actions {
    opacity: 1;
  }

  .project {
    padding-top: 4px;
  }
  .project > .actions {
    top: 6px;
  }
  .project > .nav-row {
    color: var(--text);
    font-weight: 550;
  }
  .project:is(:hover, :has(:focus-visible), :has(.actions [aria-expanded="true"])) > .nav-row {
    padding-right: 54px;
  }
  .project > .nav-row[aria-expanded="true"] > .icon:first-child {
    transform: rotate(90deg);
  }
  .project > .nav-row > .icon:first-child {
    margin: 0 1px;
  }

  .workspace,
  .extra {
    padding: 1px 0 0 calc(8px + var(--depth, 0) * 12px);
  }
  .workspace > .nav-row {
    align-items: start;
    height: auto;
    padding: 4px 8px;
  }
  .workspace > .nav-row > :first-child {
    margin-top: 2px;
  }
  .workspace > .actions {
    top: 3px;
  }
  .workspace .line {
    gap: 6px;
  }
  .workspace .name {
    color: var(--text);
  }
  .workspace .second {
    height: 18px;
    line-height: 18px;
  }
  .workspace .badges {
    flex: none;
    gap: 4px;
    max-width: 100%;
    margin-left: auto;
    overflow: hidden;
  }
  .workspace .badges > * {
    flex: none;
  }
  .workspace:is(:hover, :has(:focus-visible), :has(.actions [aria-expanded="true"])) .first {
    padding-right: 20px;
  }
  .workspace.needs-you .name {
    font-weight: 600;
  }
  .workspace.needs-you > .nav-row {
    background-image: linear-gradient(var(--attention-soft), var(--attention-soft));
  }
  .workspace.needs-you .faint {
    color: var(--text-muted);
  }
`;
