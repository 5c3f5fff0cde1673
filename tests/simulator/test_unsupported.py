"""What Node has and we lack can be loaded, and stops the run by name when it is used."""

import json
import subprocess
from pathlib import Path

import pytest

import simulator
from simulator import StopReason
from tests.simulator.helpers import printed, run

NAMES = json.loads((Path(simulator.__file__).parent / "guest/node/names.json").read_text())
MODULES = [path for path in NAMES if "." not in path and path != "globalThis"]


def members(path):
    return [member for member in " ".join(NAMES[path]).split() if member != "()"]


def name_of(member):
    return member.split("=")[0].removesuffix("()")


def test_the_table_lists_what_node_has(node24):
    script = Path(__file__).with_name("list_names.cjs")
    listed = subprocess.run([node24, script], capture_output=True, text=True, check=True).stdout
    assert json.loads(listed) == NAMES


@pytest.mark.parametrize("path", NAMES)
def test_every_name_exists_and_every_function_is_one(path):
    root, *keys = path.split(".")
    owner = ("globalThis" if root == "globalThis" else f"require('{root}')") + "".join(f".{key}" for key in keys)
    wanted = json.dumps({name_of(member): member.endswith("()") for member in members(path)})
    source = f"""const owner = {owner};
        for (const [name, callable] of Object.entries({wanted})) {{
          if (owner[name] === undefined || (callable && typeof owner[name] !== 'function')) console.log(name);
        }}"""
    assert printed(source) == []


@pytest.mark.parametrize("module", MODULES)
def test_every_export_can_be_imported_by_name(module):
    inherited = members("events.EventEmitterAsyncResource.prototype") if module in ("cluster", "process") else []
    inherited = members("events") if module == "stream" else inherited
    names = [name_of(member) for member in members(module) if member not in (*inherited, "default")]
    bindings = ", ".join(f"{name} as v{index}" for index, name in enumerate(names))
    assert printed(f"import all, {{ {bindings} }} from '{module}'; console.log(!!all);", entry="main.mjs") == ["true"]


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("require('node:http2').createServer(() => {});", "http2.createServer"),
        ("const { Socket } = require('dgram'); new Socket();", "dgram.Socket"),
        ("class Source extends require('tls').Server {} new Source();", "tls.Server"),
        ("class Old extends require('node:test') {} new Old();", "node:test"),
        ("require('crypto').ECDH.convertKey('');", "crypto.ECDH.convertKey"),
        ("require('util').promisify(require('child_process').exec)('ls');", "child_process.exec"),
        ("try { new WebSocket('/'); } catch {}", "WebSocket"),
        ("new Intl.NumberFormat();", "Intl.NumberFormat"),
        ("console.log(require('tls').rootCertificates);", "tls.rootCertificates"),
        ("require('util').parseArgs();", "util.parseArgs"),
        ("require('fs').watch('.');", "fs.watch"),
        ("Buffer.from(new SharedArrayBuffer(1));", "a Buffer over a SharedArrayBuffer"),
        ("structuredClone([require('crypto').createSecretKey('a')]);", "cloning a key"),
        ("crypto.subtle.importKey('jwk', {}, 'HMAC', false, []);", "importing a key in the jwk format"),
        ("crypto.subtle.importKey('raw', Buffer.of(1), 'ECDH', false, []);", "the algorithm ECDH of crypto.subtle"),
        ("process.stdout.pipe();", "process.stdout.pipe"),
        ("require('node:test')('name', () => {});", "node:test"),
        ("(1).toLocaleString('de-DE');", "toLocaleString for the locale de-DE"),
    ],
)
def test_using_it_stops_the_run_with_its_name_and_line(source, name):
    stop = run(f"// A first line.\n{source}").stopped
    assert (stop.reason, stop.place.line) == (StopReason.UNSUPPORTED, 2)
    assert stop.message == f"Looplab does not simulate {name}."


def test_a_name_that_node_lacks_is_not_invented():
    source = """console.log(require('http').listen, typeof window);
        try { require('test'); } catch (error) { console.log(error.code); }"""
    assert printed(source) == ["undefined undefined", "MODULE_NOT_FOUND"]
