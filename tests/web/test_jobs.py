from app.web.worker import Reporter


def test_the_task_that_is_shown_is_the_one_under_way():
    sent = []
    report = Reporter(sent.append)
    for step in ("Waiting", 1, 1), ("Searching", 1, 9), ("Adding to the pool", 1, 3):
        report(*step)
    assert sent == [("progress", ("Searching", 1, 9)), ("progress", ("Adding to the pool", 1, 3))]
