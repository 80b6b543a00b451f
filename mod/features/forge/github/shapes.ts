// Parts of GitHub's GraphQL schema that issues and pull requests share.
import type { Actor, Post } from "../contract.ts";

export interface Connection<Node> {
  nodes: (Node | null)[] | null;
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export type ActorNode = { __typename: string; login: string } | null;

export interface PostNode {
  id: string;
  url: string;
  author: ActorNode;
  authorAssociation: string;
  body: string;
  createdAt: string;
  isMinimized: boolean;
  viewerDidAuthor: boolean;
}

export const AUTHOR = "author { __typename login }";
export const POST = `id url ${AUTHOR} authorAssociation body createdAt isMinimized viewerDidAuthor`;
export const PAGE = "totalCount pageInfo { hasNextPage endCursor }";

/** A partial answer leaves holes. */
export function nodesOf<Node>(connection: Pick<Connection<Node>, "nodes"> | null | undefined): Node[] {
  return connection?.nodes?.filter((node) => node !== null) ?? [];
}

/** Where the next page starts, if there is one. */
export function nextOf({ pageInfo }: Connection<unknown>): string | null {
  return pageInfo.hasNextPage ? pageInfo.endCursor : null;
}

export function toActor(node: ActorNode): Actor | null {
  return node && { login: node.login, isBot: node.__typename === "Bot" };
}

export function toPost(node: PostNode): Post {
  const { id, url, author, authorAssociation, body, createdAt, isMinimized, viewerDidAuthor } = node;
  return {
    id,
    url,
    author: toActor(author),
    association: authorAssociation.toLowerCase(),
    body,
    createdAt: Date.parse(createdAt),
    isMine: viewerDidAuthor,
    isHidden: isMinimized,
  };
}
