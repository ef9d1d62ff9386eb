"""The thread in which a run's event loop turns."""

import threading
import time

from biaslab.runtime.event_loop import run_to_end


def test_it_has_ended_when_the_result_is_returned(monkeypatch):
    usual_run = threading.Thread.run

    def slow_to_end(thread):  # as on a busy machine
        usual_run(thread)
        time.sleep(0.1)

    async def own_thread(_):
        return threading.current_thread()

    monkeypatch.setattr(threading.Thread, "run", slow_to_end)
    assert not run_to_end(own_thread).is_alive()
