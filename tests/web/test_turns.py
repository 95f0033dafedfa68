import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.web.turns import Turns


def test_a_slow_piece_holds_up_no_other_and_each_gets_its_own_outcome():
    turns, may_end = Turns(), threading.Event()

    async def requests():
        with pytest.raises(ZeroDivisionError):
            await turns.run(lambda: 1 / 0)
        slow = asyncio.create_task(turns.run(lambda: may_end.wait(30)))
        quick = await asyncio.gather(*(turns.run(lambda n=n: n * n) for n in range(4)))
        assert not slow.done()
        may_end.set()
        return quick, await slow

    with ThreadPoolExecutor(1) as thread:  # The browser's driver may have a loop on this one.
        assert thread.submit(asyncio.run, requests()).result() == ([0, 1, 4, 9], True)
