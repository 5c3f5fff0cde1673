import gzip
import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from config.celery import app
from courses import job_tasks
from courses.models import PlaygroundRun
from courses.playground import runs
from courses.playground.catalogue import examples
from courses.playground.experiment import Experiment, ExperimentError

State = PlaygroundRun.State
ORDER = "process.nextTick(() => console.log('tick')); Promise.resolve().then(() => console.log('promise'));"


def setup(source="console.log(1);", others=(), **settings):
    return {"files": [{"name": name, "text": text} for name, text in [("main.js", source), *others]], **settings}


def post(client, *setups):
    return client.post("/playground/", {"setups": setups}, "application/json")


def start(client, *setups):
    return PlaygroundRun.objects.get(pk=post(client, *setups).json()["url"].split("/")[-2])


def result(client, run, **headers):
    return client.get(f"{run.get_absolute_url()}result/", headers=headers)


def documents(client, *setups):
    run = start(client, *setups)
    job_tasks.perform("PlaygroundRun", run.pk)
    return result(client, run).json()


def printed(document):
    return "".join(event["text"] for event in document["runs"][0]["trace"]["events"] if event["type"] == "Printed")


def age(**length):
    PlaygroundRun.objects.update(created_at=timezone.now() - timedelta(**length))


def test_the_settings_reach_the_program(student):
    machine = "console.log(process.env.UV_THREADPOOL_SIZE, require('os').availableParallelism(), require('./a.js'));"

    both = documents(student, setup(ORDER), setup(ORDER, modules="module"))
    [sized] = documents(student, setup(machine, [("a.js", "module.exports = 'a';")], pool_size=7, cores=3))

    assert list(map(printed, both)) == ["tick\npromise\n", "promise\ntick\n"]
    assert printed(sized) == "7 3 a\n"


@pytest.mark.parametrize("slug", examples())
def test_each_example_runs_to_its_end_and_prints(student, slug):
    setups = student.get("/playground/", {"example": slug}).context["experiment"]["setups"]

    for document in documents(student, *setups):
        assert document["runs"][0]["ending"] is None
        assert printed(document)
    assert setups[:1] != setups[1:]


@pytest.mark.parametrize(
    ("setups", "reason"),
    [
        ([setup("x" * 70_000)], "at most 64 KB"),
        ([setup(others=[(f"{n}.js", "") for n in range(10)])], "at most 10 files"),
        ([setup(others=[("../up.js", "")])], "not a file name"),
        ([setup(others=[("main.js", "")])], "Two files are named main.js"),
        ([setup(others=[("package.json", "{}")])], "Modules setting"),
        ([setup("\0")], "UTF-8"),
        ([setup(pool_size=0)], "pool size must be"),
        ([setup(cores=None)], "number of cores must be"),
        ([{"files": []}], "no file named 'main.js'"),
        ([setup("\ud800")], "not a program"),
        ([setup()] * 3, "not a program"),
        ([], "not a program"),
    ],
)
def test_a_bad_program_is_refused_with_the_reason(student, setups, reason):
    response = post(student, *setups)

    assert response.status_code == 422
    assert reason in response.json()["problem"]
    assert not PlaygroundRun.objects.exists()


def test_one_user_can_have_only_a_few_runs_waiting(school, student, signed_in):
    statuses = [post(student, setup()).status_code for _ in range(runs.MAX_PENDING + 1)]

    assert statuses == [201] * runs.MAX_PENDING + [429]
    assert post(signed_in(school.classmate), setup()).status_code == 201


@pytest.mark.parametrize(("rate", "unit"), [(runs.RATES[0], "seconds"), (runs.RATES[1], "minutes")])
def test_runs_are_limited_for_a_period_and_allowed_after_it(school, student, rate, unit):
    most, length = rate.most, rate.period
    PlaygroundRun.objects.bulk_create(PlaygroundRun(owner=school.student, state=State.DONE) for _ in range(most))

    age(seconds=length.total_seconds() / 2)
    assert re.search(rf"times a {rate.per}\. Try again in \d+ {unit}", post(student, setup()).json()["problem"])
    age(seconds=length.total_seconds())
    assert post(student, setup()).status_code == 201


def test_a_run_delivered_twice_is_claimed_once(student):
    run = start(student, setup())
    assert result(student, run).status_code == 202

    job_tasks.perform("PlaygroundRun", run.pk)
    claimed = PlaygroundRun.objects.get().state_since
    job_tasks.perform("PlaygroundRun", run.pk)

    assert PlaygroundRun.objects.get().state_since == claimed
    assert printed(json.loads(gzip.decompress(result(student, run, accept_encoding="gzip").content))[0]) == "1\n"


def test_our_own_failure_is_reported_as_ours(school, student):
    run = school.student.playground_runs.create(experiment="damaged")

    job_tasks.perform("PlaygroundRun", run.pk)

    assert "our fault" in result(student, run).json()["problem"]


def test_the_sweep_names_lost_runs_and_gives_up_those_of_dead_workers(student, monkeypatch):
    lost, held = start(student, setup()), start(student, setup())
    PlaygroundRun.objects.filter(pk=held.pk).update(
        state=State.RUNNING, state_since=timezone.now() - timedelta(hours=1)
    )
    PlaygroundRun.objects.filter(pk=lost.pk).update(state_since=timezone.now() - timedelta(minutes=1))
    start(student, setup())
    sent = []
    monkeypatch.setattr(app, "send_task", lambda name, arguments, time_limit: sent.append(arguments))

    job_tasks.sweep()

    assert sent == [["PlaygroundRun", str(lost.pk)]]
    assert "our fault" in result(student, held).json()["problem"]


def test_only_the_owner_shares_a_run_and_then_it_outlives_the_rest(school, student, signed_in):
    shared, private = start(student, setup("// for the class")), start(student, setup())
    job_tasks.perform("PlaygroundRun", shared.pk)
    other, url = signed_in(school.outsider), shared.get_absolute_url()

    assert other.post(f"{url}share/").status_code == 404
    assert student.post(f"{url}share/").status_code == 200
    age(hours=1)
    job_tasks.sweep()
    assert "expired" in result(student, shared).json()["problem"]
    assert student.get(private.get_absolute_url()).status_code == 200

    age(days=8)
    job_tasks.sweep()
    assert [(run.pk, bytes(run.result)) for run in PlaygroundRun.objects.all()] == [(shared.pk, b"")]
    assert "// for the class" in other.get(url).text


def test_requests_are_sent_at_their_times(student):
    server = "require('http').createServer((req, res) => res.end(req.method)).listen(80);"
    (document,) = documents(student, setup(server, requests="/a\r\n\n 2s /b {}\n"))

    first, second = (each for each in document["runs"][0]["trace"]["events"] if each["type"] == "ResponseReceived")
    assert (first["body"], second["body"]) == ("GET", "POST")
    assert second["time"] - first["time"] == pytest.approx(2e9, rel=0.01)


@pytest.mark.parametrize(
    ("requests", "reason"),
    [("/a\nsoon", "Line 2 of the requests: A request is written"), ("/\n" * 51, "at most 50"), (["/"], "must be text")],
)
def test_unreadable_requests_are_refused(requests, reason):
    with pytest.raises(ExperimentError, match=reason):
        Experiment.from_json(json.dumps({"setups": [setup(requests=requests)]}))
