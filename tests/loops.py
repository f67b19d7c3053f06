import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_async(coroutine):
    """On a thread of its own, since a browser test may have left its event loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
