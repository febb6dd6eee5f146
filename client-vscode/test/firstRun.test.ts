/** A new user's machine, with no server and at first no Python, and a workspace that is not trusted. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { after, before, describe } from "node:test";
import { EDITOR_PATH, Editor, skip } from "./editor";
import { folderWith, write } from "./files";
import { scenario, type Window } from "./window";

/** One folder with links to all programs on PATH but Python and the server. */
function programsWithoutPython(): string {
  const links = new Map<string, string>();
  for (const folder of EDITOR_PATH.filter(existsSync).reverse()) {
    for (const name of readdirSync(folder)) links.set(name, `${folder}/${name}`);
  }
  const bin = folderWith();
  for (const [name, target] of links) {
    if (!/^(python|spellbayes)/.test(name)) symlinkSync(target, `${bin}/${name}`);
  }
  return bin;
}

void describe("with no server on PATH", { skip }, () => {
  let editor: Editor;
  let window: Window;
  let bin: string;
  let root: string;
  const it = (name: string, body: () => Promise<void>) => scenario(name, () => window, body);
  const installs = () => readdirSync(`${editor.home}/data/User/globalStorage/spellbayes.spellbayes/envs`);

  function setPath(file: string): void {
    write(editor.home, { "data/Machine/settings.json": { "spellbayes.path": file } });
  }

  before(async () => {
    bin = programsWithoutPython();
    root = folderWith({ "note.txt": "We recieve letters.\n" });
    const script = `#!/bin/sh\ntouch ${root}/was-run\n`;
    const module = `open("${root}/was-run", "w")\n`;
    write(root, {
      ".vscode/settings.json": { "spellbayes.path": `${root}/bin/spellbayes` },
      "bin/spellbayes": script,
      "bin/python3": script,
      "spellbayes.py": module,
      "venv.py": module,
      "pip.py": module,
    });
    editor = await Editor.start({ path: [`${root}/bin`, bin], untrusted: true });
    window = await editor.open(root, `${root}/note.txt`);
  });

  after(() => editor?.stop());

  it("says in one message that Python is missing", async () => {
    await window.shows(window.notifications, /needs Python 3\.11 or later/, 60);
    assert.equal(await window.notifications.count(), 1);
    await window.command("Notifications: Clear All Notifications");
  });

  it("installs nothing without consent", async () => {
    const python = execFileSync("python3", ["-c", "import sys; print(sys._base_executable, end='')"]);
    symlinkSync(python, `${bin}/python3`);
    await window.status.click();
    await window.press("No Thanks");
    await window.shows(window.status, /set up/);
    assert.deepEqual(installs(), []);
  });

  it("can be cancelled while it sets up", async () => {
    await window.status.click();
    await window.press("Set Up");
    await window.shows(window.status, /^Spellbayes$/);
    await window.press("Cancel");
    await window.shows(window.status, /set up/);
    assert.deepEqual(installs(), []);
  });

  it("sets the server up from the bundled wheel", async () => {
    await window.status.click();
    await window.press("Set Up");
    await window.shows(window.notifications, /Installing the server/, 60);
    await window.shows(window.status, /^(1 typo|.*stopped)$/, 300);
    await window.hasSquiggles(1);
    await window.command("Spellbayes: Show Log");
    await window.shows(window.page.locator(".output-view .view-lines"), /from the private environment/);
  });

  it("installs the extra for other languages when a setting needs it, after asking", async () => {
    write(root, {
      "words/de_DE.aff": "SET UTF-8\n",
      "words/de_DE.dic": "1\nHaus\n",
      "spellbayes.toml": 'language = ["en", "de"]\ndictionary-folders = ["words"]\n',
    });
    await window.shows(window.notifications, /needs more libraries/);
    assert.equal(installs().length, 1);
    await window.press("Install");
    await window.shows(window.notifications, /Installing the server/, 60);
    await window.shows(window.notifications, /^$/, 300);
    await window.openFile("note.txt");
    write(root, { "spellbayes.toml": 'language = ["en", "de", "qaa"]\ndictionary-folders = ["words"]\n' });
    await window.shows(window.notifications, /checking qaa needs a Hunspell dictionary/, 60);
    write(root, { "spellbayes.toml": "" });
    await window.command("Notifications: Clear All Notifications");
  });

  it("reports a path setting that leads nowhere, and recovers", async () => {
    await window.openFile("note.txt");
    setPath(`${bin}/nowhere`);
    await window.shows(window.notifications, /spellbayes\.path names .*nowhere, which does not exist/);
    await window.shows(window.status, /stopped/);
    await window.command("Notifications: Clear All Notifications");
    setPath("");
    await window.shows(window.status, /^1 typo$/);
  });

  it("reports a server that dies as it starts, once", async () => {
    write(bin, { dying: '#!/bin/sh\n[ "$1" = --version ]\n' });
    setPath(`${bin}/dying`);
    await window.shows(window.notifications, /server has stopped/);
    await window.shows(window.status, /stopped/);
    assert.equal(await window.notifications.count(), 1);
  });

  it("has run nothing from the workspace", async () => {
    assert.ok(!existsSync(`${root}/was-run`));
  });
});
