// What `crates/wasm/src/host` exports. `cargo site` generates the script itself.

export default function load(options: {module_or_path: WebAssembly.Module}): Promise<unknown>

export class Host {
  constructor(query: string, cores: number)
  connect(tab: number): void
  disconnect(tab: number): void
  handle(tab: number, command: string): void
  step(): void
  pause(): number
  takeEvents(): string
  takeOrders(): string
  deliver(assistant: number, answer: string): void
  addNetwork(path: string, fileName: string): string
  removeNetwork(name: string): void
  exportAll(): Uint8Array<ArrayBuffer>
  importAll(path: string): string
}

export class Assistant {
  constructor(query: string)
  obey(order: string): string
}
