// The part of @sabaki/gtp that the tests use. The package brings no types.
declare module '@sabaki/gtp' {
  export interface Command {
    name: string
    args?: string[]
  }
  export interface Response {
    content: string
    error: boolean
  }
  export class Controller {
    constructor(path: string, args: string[])
    sendCommand(command: Command, onLine?: (event: {line: string}) => void): Promise<Response>
    stop(): Promise<void>
  }
  export class ControllerStateTracker {
    constructor(controller: Controller)
    state: {history: Command[]}
    knowsCommand(name: string): Promise<boolean>
    sync(state: {komi?: number; boardsize?: number[]; history?: Command[]}): Promise<void>
  }
}
