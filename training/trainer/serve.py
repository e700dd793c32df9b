"""Runs a network on a GPU for any number of labellers or tuners, until it is stopped.

training/src/server.rs describes the exchange. The server asks nobody who they are, so it
listens on this machine alone unless told otherwise.
"""

import argparse
import socket
import struct
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import torch
from torch import Tensor, nn

from trainer import device, netfile
from trainer.labels import CANVASES
from trainer.model import GLOBALS, Conv

WORD = struct.Struct("=I")


class Teacher:
    def __init__(self, path: Path, batch: int) -> None:
        self.device = device.choose()
        self.network = netfile.read(path).to(self.device).requires_grad_(False)
        self.batch = batch
        # cuDNN chooses its kernels anew for each thread, so one thread starts them all.
        self.launcher = ThreadPoolExecutor(1)
        self.dtype = torch.float32
        if self.device.type == "cuda":
            self.use_half_precision()
            self.compile()

    def use_half_precision(self) -> None:
        """The trunk's products go to 16 bits, and its norms stay in 32."""
        self.dtype = torch.float16
        for layer in self.network.blocks.modules():
            if isinstance(layer, Conv | nn.Linear):
                layer.half()

    def compile(self, backend: str = "inductor") -> None:
        """Blocks of one kind share their compiled code, so a deep teacher starts as soon as any."""
        for part in [*self.network.blocks, self.network.tip]:
            part.compile(backend=backend, dynamic=False)

    def outputs(self, request: Tensor, side: int) -> Tensor:
        planes = request[:, :-GLOBALS].unflatten(1, (side, side))
        global_inputs = request[:, -GLOBALS:].contiguous().view(torch.float32)
        return torch.cat(self.network(planes, global_inputs, self.dtype), 1)

    def launch(self, request: Tensor, side: int, stream: torch.cuda.Stream | None) -> Tensor:
        """The reply is whole once `stream` has caught up."""
        with torch.cuda.stream(stream):
            outputs = self.outputs(request.to(self.device, non_blocking=True), side)
            return outputs.to("cpu", non_blocking=True)

    def attend(self, connection: socket.socket) -> None:
        """Answers one labeller until it leaves."""
        is_gpu = self.device.type == "cuda"
        # With a stream for each labeller, one's copies overlap with another's arithmetic.
        stream = torch.cuda.Stream() if is_gpu else None
        with connection, suppress(ConnectionError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.sendall(WORD.pack(self.batch))
            head = bytearray(WORD.size)
            while receive(connection, memoryview(head)):
                (side,) = WORD.unpack(head)
                if side not in CANVASES:
                    return
                shape = self.batch, side * side + GLOBALS
                request = torch.empty(shape, dtype=torch.int32, pin_memory=is_gpu)
                if not receive(connection, request.numpy().data.cast("B")):
                    return
                reply = self.launcher.submit(self.launch, request, side, stream).result()
                if stream is not None:
                    # Unlike the stream's own wait, this one leaves the core to the labellers.
                    stream.record_event(torch.cuda.Event(blocking=True)).synchronize()
                connection.sendall(reply.numpy().data.cast("B"))


def receive(connection: socket.socket, buffer: memoryview) -> bool:
    while buffer and (count := connection.recv_into(buffer, len(buffer), socket.MSG_WAITALL)):
        buffer = buffer[count:]
    return not buffer


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m trainer.serve", description=__doc__)
    parser.add_argument("teacher", type=Path, help="a binary network of version 8 to 17")
    parser.add_argument("--host", default="127.0.0.1", help="(default: %(default)s)")
    parser.add_argument("--port", type=int, default=6363, help="(default: %(default)s)")
    parser.add_argument("--batch", type=int, default=512, help="(default: %(default)s)")
    arguments = parser.parse_args()
    teacher = Teacher(arguments.teacher, arguments.batch)
    with socket.create_server((arguments.host, arguments.port)) as server:
        print("listening on {}:{}".format(*server.getsockname()), flush=True)
        while True:
            connection, _ = server.accept()
            threading.Thread(target=teacher.attend, args=[connection], daemon=True).start()


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
