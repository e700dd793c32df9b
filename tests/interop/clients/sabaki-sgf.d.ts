// The part of Sabaki's SGF library that the tests use. It ships no types of its own.
declare module '@sabaki/sgf' {
  export interface Node {
    data: Record<string, string[] | undefined>
    children: Node[]
  }
  export function parse(text: string): Node[]
  export function parseFile(path: string): Node[]
}
