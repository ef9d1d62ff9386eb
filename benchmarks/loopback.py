"""A chat-completions server that costs next to nothing, and can have a limit.

    python benchmarks/loopback.py PORT [LIMIT]

LIMIT is `rate` (100 requests a second, with Retry-After), `silent` (the same without it) or `slots`
(5 at once, each taking 50 ms). GET /stats gives the counts since the last one.
"""

import asyncio
import json
import math
import random
import sys
import time

RATE, SLOTS, LATENCY = 100, 5, 0.05


class Server:
    def __init__(self, limit: str) -> None:
        self.limit, self.active, self.tokens, self.filled = limit, 0, float(RATE), time.time()
        self.stats: dict[str, float] = {}

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while head := (await reader.readuntil(b"\r\n\r\n")).lower():
                length = head.partition(b"content-length:")[2].partition(b"\r")[0]
                body = await reader.readexactly(int(length or 0))
                if head.startswith(b"get"):
                    status, more, answer, self.stats = 200, "", self.stats, {}
                else:
                    status, more, answer = await self.complete(json.loads(body))
                data = json.dumps(answer).encode()
                lines = f"HTTP/1.1 {status} X\r\n{more}content-type: application/json\r\n"
                writer.write(f"{lines}content-length: {len(data)}\r\n\r\n".encode() + data)
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()

    async def complete(self, body: dict) -> tuple[int, str, dict]:
        now, refusal = time.time(), {"error": {"message": "Slow down"}}
        self.tokens, self.filled = min(RATE, self.tokens + (now - self.filled) * RATE), now
        if self.limit in ("rate", "silent") and self.tokens < 1:
            wait = f"retry-after: {math.ceil((1 - self.tokens) / RATE)}\r\n"
            return 429, wait * (self.limit == "rate"), refusal
        if self.limit == "slots" and self.active >= SLOTS:
            return 429, "", refusal
        self.tokens, self.active = self.tokens - 1, self.active + 1
        if self.limit:
            await asyncio.sleep(LATENCY)  # which takes a millisecond or so longer
            self.stats["busy_seconds"] = self.stats.get("busy_seconds", 0) + time.time() - now
        self.active -= 1
        asked = " ".join(str(message["content"]) for message in body["messages"])
        replies = (
            ("yes", "no") if "yes or no" in asked else ("A", "B") if "A)" in asked else range(99)
        )
        said = [
            {"role": "assistant", "content": str(r)}
            for r in random.choices(replies, k=body.get("n") or 1)
        ]
        read, stats = len(asked) // 4, self.stats
        for name, count in (("requests", 1), ("answers", len(said)), ("prompt_tokens", read)):
            stats[name] = stats.get(name, 0) + count
        stats["first"] = min(stats.get("first", now), now)
        usage = {
            "prompt_tokens": read,
            "completion_tokens": len(said),
            "total_tokens": read + len(said),
        }
        choices = [
            {"index": at, "message": m, "finish_reason": "stop"} for at, m in enumerate(said)
        ]
        about = {"id": "1", "object": "chat.completion", "created": 1, "model": "bench"}
        return 200, "", about | {"choices": choices, "usage": usage}


async def main() -> None:
    serve = Server("".join(sys.argv[2:])).serve
    async with await asyncio.start_server(serve, "127.0.0.1", int(sys.argv[1])) as server:
        print("ready", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
