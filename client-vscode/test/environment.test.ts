/** Finding Python and keeping the private environment, with a real Python and a tiny stand-in wheel. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, renameSync, rmSync, utimesSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import path from "node:path";
import { test } from "node:test";
import { causeOfFailure, Environment } from "../src/server/environment";
import { ask, findPrograms, searchPath } from "../src/server/programs";
import { findPython } from "../src/server/python";
import { folderWith } from "./files";

const WHEEL = "spellbayes-1-py3-none-any.whl";

function bundleThatSays(version: string, metadata = ""): string {
  const folder = folderWith({
    "spellbayes.py": `print("${version}")`,
    "spellbayes-1.dist-info/METADATA": `Metadata-Version: 2.1\nName: spellbayes\nVersion: 1\n${metadata}`,
    "spellbayes-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "spellbayes-1.dist-info/RECORD": "",
  });
  execFileSync("python3", ["-m", "zipfile", "-c", WHEEL, ...readdirSync(folder)], { cwd: folder });
  return folder;
}

async function install(environment: Environment): Promise<void> {
  await environment.install(await findPython(searchPath([])), new AbortController().signal, () => {});
}

void test("PATH counts without its relative folders and those in an avoided folder", () => {
  const variable = ["", ".", "bin", "/work", "/work/bin", "/work/..bin", "/workshop", "/bin"].join(
    path.delimiter,
  );
  assert.deepEqual(searchPath(["/work"], variable), ["/workshop", "/bin"]);
});

void test("only executable files are programs", () => {
  const folders = [
    folderWith({ "tool/file": "" }),
    folderWith({ tool: "text" }),
    folderWith({ tool: "#!/bin/sh" }),
  ];
  assert.deepEqual(findPrograms("tool", folders), [`${folders[2]}/tool`]);
});

void test("an unsuitable Python is passed over, or named if there is no other", async () => {
  const old = folderWith({ python3: "#!/bin/sh\n" });
  const bare = folderWith({ python3: "#!/bin/sh\necho no venv\n" });
  await assert.rejects(findPython([old]), /needs Python 3\.11 or later/);
  await assert.rejects(findPython([old, bare]), new RegExp(`${bare}/python3 cannot .*python3-venv`));
  const { command } = await findPython([old, bare, ...searchPath([])]);
  assert.ok(![old, bare].includes(path.dirname(command)));
});

void test("a failed install says why and leaves nothing", async () => {
  const home = folderWith();
  await assert.rejects(install(await Environment.open(home, folderWith({ [WHEEL]: "damaged" }))), /invalid/);
  assert.deepEqual(readdirSync(home), []);
});

void test("an index that cannot be reached is named as the cause", async (t) => {
  const index = createServer((socket) => socket.resetAndDestroy()).listen(0, "127.0.0.1");
  await once(index, "listening");
  const before = process.env;
  const url = `http://127.0.0.1:${(index.address() as AddressInfo).port}`;
  process.env = { PATH: before.PATH, PIP_CONFIG_FILE: "/dev/null", PIP_INDEX_URL: url, PIP_RETRIES: "1" };
  t.after(() => {
    process.env = before;
    index.close();
  });
  const environment = await Environment.open(folderWith(), bundleThatSays("", "Requires-Dist: numpy\n"));
  await assert.rejects(install(environment), ({ message }) =>
    /cannot reach the package index/.test(causeOfFailure(message)),
  );
});

void test("the life of an install", async (t) => {
  const home = folderWith();
  const bundle = bundleThatSays("first");
  const environment = await Environment.open(home, bundle);

  await t.test("two windows at once make one", async () => {
    await Promise.all([install(environment), install(await Environment.open(home, bundle))]);
    assert.equal(readdirSync(home).length, 1);
    const server = await environment.find();
    assert.equal(server && (await ask(server)), "first");
  });
  const folder = `${home}/${readdirSync(home)[0]}`;

  await t.test("another wheel does not take it", async () => {
    assert.equal(await (await Environment.open(home, bundleThatSays("second"))).find(), undefined);
  });

  await t.test("it is kept for as long as it is used", async () => {
    utimesSync(folder, 0, 0);
    await environment.find();
    await environment.prune();
    assert.ok(await environment.find());
  });

  await t.test("it does not count if it never finished", async () => {
    renameSync(`${folder}/installed`, `${folder}/aside`);
    assert.equal(await environment.find(), undefined);
    renameSync(`${folder}/aside`, `${folder}/installed`);
  });

  await t.test("it does not count once its Python is gone", async () => {
    rmSync(`${folder}/bin/python`);
    assert.equal(await environment.find(), undefined);
  });

  await t.test("it is removed after a week without use", async () => {
    utimesSync(folder, 0, 0);
    await environment.prune();
    assert.deepEqual(readdirSync(home), []);
  });
});
