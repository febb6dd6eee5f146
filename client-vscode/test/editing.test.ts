/** Everyday use, in one window with two folders and the server on PATH. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { after, before, describe } from "node:test";
import { findPrograms } from "../src/server/programs";
import { EDITOR_PATH, Editor, skip } from "./editor";
import { eventually, folderWith, write } from "./files";
import { scenario, textsOf, type Window } from "./window";

const WORDS = ".spellbayes-words.txt";

function usesOf(term: string, folder: string): Record<string, string> {
  const uses = [
    `Start ${term} first. The ${term} daemon listens, and ${term} writes a log.`,
    `Every ${term} worker has a queue. Ask ${term} for help, or restart ${term} now.`,
    `We chose ${term} because it is small. With ${term} running, open the ${term} page.`,
  ];
  return Object.fromEntries(uses.map((text, number) => [`${folder}/page${number}.txt`, `${text} $(bug)\n`]));
}

void describe("with the server on PATH", { skip }, () => {
  let editor: Editor;
  let window: Window;
  let root: string;
  const it = (name: string, body: () => Promise<void>) => scenario(name, () => window, body);
  const read = (file: string) => readFileSync(`${root}/${file}`, "utf8");
  const signalServer = (signal: NodeJS.Signals) => process.kill(Number.parseInt(read("pid"), 10), signal);

  before(async () => {
    const cell = { cell_type: "code", source: ["# We recieve data"], metadata: {}, outputs: [] };
    root = folderWith({
      "both.code-workspace": { folders: [{ path: "app" }, { path: "site" }] },
      "app/emoji.txt": "🎉 我们的项目 will recieve a prize.\n",
      "app/unsaved.txt": "We have a blorfle here.\n",
      "app/add.txt": "This is definately a seperate word.\n",
      "app/cspell.txt": "It occured to me, untill I beleive it.\n",
      "app/language.yaml": "# This is wierd\n",
      "app/cells.ipynb": { cells: [cell], metadata: {}, nbformat: 4, nbformat_minor: 2 },
      "app/one.txt": "The class encapsulates state. It encapuslates the socket.\n",
      "app/two.txt": "A module encapsulates code, and each file encapuslates one idea.\n",
      "app/three.txt": "This type encapsulates a handle, which encapuslates nothing else.\n",
      "app/tsconfig.json": "{} // This is neccessary\n",
      "app/mail.ts": "export function recieveAll() {}\n",
      "app/inbox.ts": 'import { recieveAll } from "./mail";\nrecieveAll();\n',
      "app/poll.ts": 'import * as mail from "./mail";\nmail.recieveAll();\n(window as any).recieveAll();\n',
      "app/mail.py": "def send_mesage():\n    pass\n",
      "site/report.ipynb": {
        cells: [
          ...Array(30).fill({ ...cell, source: ["x = 1"] }),
          { ...cell, source: ["# It is abandonned"] },
        ],
        metadata: {},
        nbformat: 4,
        nbformat_minor: 2,
      },
      "site/off.tsx": "// This is neccessary\n",
      "site/off.sh": "# This is neccessary\n",
      "site/on.json": '["This is neccessary"]\n',
      "site/closed.txt": "Nobody will acheive this.\n",
      "site/level.txt": "We are begining now.\n",
      ...usesOf("zorblax", "app"),
      ...usesOf("quuxify", "site"),
    });
    execFileSync("git", ["init", "--quiet", `${root}/app`]);
    const [server] = findPrograms("spellbayes", EDITOR_PATH);
    assert.ok(server, "spellbayes is not on PATH");
    write(root, { "bin/spellbayes": `#!/bin/sh\necho $$ > ${root}/pid\nexec "${server}" "$@"\n` });
    editor = await Editor.start({
      path: [`${root}/bin`, ...EDITOR_PATH],
      settings: {
        "cSpell.userWords": ["occured"],
        "cSpell.words": ["untill"],
        "spellbayes.disabledLanguages": ["typescriptreact", "shellscript", "jsonc"],
        "files.refactoring.autoSave": true,
      },
    });
    window = await editor.open(`${root}/both.code-workspace`, `${root}/app/emoji.txt`);
  });

  after(() => editor?.stop());

  it("underlines a typo after an emoji and Chinese text, and fixes it", async () => {
    await window.shows(window.status, /^1 typo$/, 60);
    await window.hasSquiggles(1);
    await window.quickFix("recieve", /"receive"/);
    await window.shows(window.status, /^0 typos$/);
    await window.page.keyboard.press("Control+s");
    await eventually(() => assert.equal(read("app/emoji.txt"), "🎉 我们的项目 will receive a prize.\n"));
  });

  it("keeps what is typed into a new dictionary, and a word that is added before it is saved", async () => {
    await window.command("Spellbayes: Open Project Dictionary");
    await window.shows(window.page.locator(".tab.active"), /\.spellbayes-words\.txt/);
    await window.page.keyboard.insertText("typedword");
    await window.openFile("unsaved.txt");
    await window.quickFix("blorfle", /^Add .*(project|spellbayes-words)/);
    await window.page.locator(".tab", { hasText: WORDS }).click();
    await window.shows(window.lines, /typedword blorfle/);
    assert.ok(!existsSync(`${root}/app/${WORDS}`));
    await window.page.keyboard.press("Control+s");
    await eventually(() => assert.equal(read(`app/${WORDS}`), "typedword\nblorfle\n"));
    write(root, { [`app/${WORDS}`]: "" });
    await window.command("View: Close All Editors");
  });

  it("renames a name in three files through TypeScript's own rename", async () => {
    const before = ["mail", "inbox", "poll"].map((name) => [name, read(`app/${name}.ts`)] as const);
    await window.openFile("mail.ts");
    await window.hasSquiggles(1);
    await window.goTo("recieveAll");
    await eventually(async () => {
      await window.command("Peek References"); // TypeScript has then loaded the project.
      await window.shows(window.page.locator(".ref-tree"), /poll\.ts/, 5);
    }, 120);
    await window.page.keyboard.press("Escape");
    await window.quickFix("recieveAll", /^Rename "recieveAll" to "receiveAll"/);
    await eventually(() => {
      for (const [name, text] of before) {
        assert.equal(read(`app/${name}.ts`), text.replace(/(?<!\)\.)recieve/g, "receive"));
      }
    });
  });

  it("tells the right spelling, and edits nothing, where no extension renames", async () => {
    await window.openFile("mail.py");
    await window.quickFix("mesage", /^Rename "send_mesage"/);
    await window.shows(window.notifications, /"send_mesage" should be "send_message"/);
    await window.shows(window.lines, /def send_mesage/);
    await window.command("Notifications: Clear All Notifications");
  });

  it("adds a word to the project's dictionary by a quick fix", async () => {
    await window.openFile("add.txt");
    await window.hasSquiggles(2);
    await window.quickFix("definately", /^Add .*(project|spellbayes-words)/);
    await window.hasSquiggles(1);
    assert.equal(read(`app/${WORDS}`), "definately\n");
  });

  it("adds the word at the cursor to the user's dictionary, and opens that", async () => {
    await window.goTo("seperate");
    await window.command("Spellbayes: Add Selection to Dictionary");
    await window.rows.filter({ hasText: "User dictionary" }).click();
    await window.hasSquiggles(0);
    await window.command("Spellbayes: Open User Dictionary");
    await window.shows(window.lines, /^seperate$/);
  });

  it("discovers terms, and adds each ticked one to its own folder", async () => {
    await window.command("Spellbayes: Discover Workspace Terms");
    await window.shows(window.rows, /zorblax ?9 times in 3 files · app\/page\d\.txt:1.*zorblax/, 60);
    await window.shows(window.rows, /encapuslates ?→ encapsulates\?/);
    await window.shows(window.rows, /\$\u200b\(bug\)/);
    assert.equal(await window.rows.locator(".codicon-bug").count(), 0);
    await window.page.keyboard.press("Enter");
    await eventually(() => {
      assert.deepEqual(read(`app/${WORDS}`).split("\n").sort(), ["", "definately", "zorblax"]);
      assert.equal(read(`site/${WORDS}`), "quuxify\n");
    });
  });

  it("shows the same list for the server's source action", async () => {
    await window.openFile("one.txt");
    await window.openActions("Source Action");
    await window.chooseAction(/terms/i);
    await window.shows(window.rows, /encapuslates ?→ encapsulates\?/);
    await window.page.keyboard.press("Escape");
  });

  it("lets the user cancel discovery", async () => {
    // The notice of the discovery before lingers for a moment, with a Cancel of its own.
    await window.shows(window.notifications, /^$/);
    signalServer("SIGSTOP");
    try {
      await window.command("Spellbayes: Discover Workspace Terms");
      await window.shows(window.notifications, /Discovering terms/);
      await window.press("Cancel");
    } finally {
      signalServer("SIGCONT");
    }
    await window.shows(window.notifications, /^$/);
    await window.command("Spellbayes: Open Project Dictionary");
    await window.shows(window.lines, /zorblax/);
    assert.equal(await window.rows.count(), 0);
  });

  it("honours cSpell's words from all scopes together", async () => {
    await window.openFile("cspell.txt");
    await window.hasSquiggles(1);
    write(root, { "app/.vscode/settings.json": { "cSpell.words": ["beleive"] } });
    await window.hasSquiggles(0);
  });

  it("applies a folder's setting at once", async () => {
    await window.openFile("level.txt");
    await window.hasSquiggles(1);
    write(root, { "site/.vscode/settings.json": { "spellbayes.severity.typo": "warning" } });
    await window.hasSquiggles(1, ".editor-instance", "warning");
  });

  it("turns checking off and on for a language", async () => {
    await window.openFile("language.yaml");
    await window.hasSquiggles(1);
    await window.command("Spellbayes: Turn Checking On or Off");
    await window.shows(window.status, /^Spelling off$/);
    await window.hasSquiggles(0);
    await window.command("Spellbayes: Turn Checking On or Off");
    await window.shows(window.status, /^1 typo$/);
  });

  it("checks an untitled buffer", async () => {
    await window.command("File: New Untitled Text File");
    await window.shows(window.status, /^0 typos$/);
    await window.page.keyboard.insertText("We recieve letters. ");
    await window.shows(window.status, /^1 typo$/);
  });

  it("starts the server again after a crash", async () => {
    signalServer("SIGKILL");
    await window.page.keyboard.insertText("They are wierd. ");
    await window.shows(window.status, /^2 typos$/);
  });

  it("checks a notebook's cells", async () => {
    await window.openFile("cells.ipynb");
    await window.hasSquiggles(1, ".notebookOverlay");
  });

  it("checks the source control message box", async () => {
    await window.command("Source Control: Focus on Changes View");
    await window.page.locator(".scm-editor .view-lines").click();
    await window.page.keyboard.insertText("Recieve letters ");
    await window.hasSquiggles(1, ".scm-editor");
  });

  it("lists the typos of closed files, but for the languages that are off", async () => {
    await window.command("Spellbayes: Check Workspace");
    await window.shows(await window.problems("closed"), /closed\.txt.*\n.*acheive/);
    await window.shows(await window.problems("neccessary"), /^on\.json.*\n.*neccessary.*$/);
  });

  it("lists them again after a restart", async () => {
    const pid = read("pid");
    await window.command("Spellbayes: Restart Server");
    await eventually(() => assert.notEqual(read("pid"), pid));
    await window.shows(await window.problems("closed"), /closed\.txt.*\n.*acheive/);
  });

  it("lists a closed notebook's typo once, at its cell, until it is deleted", async () => {
    const rows = await window.problems("abandonned");
    await window.shows(rows, /^report\.ipynb.*\n.*abandonned.*Ln 1, Col 9\]$/);
    await rows.last().click();
    await window.hasSquiggles(1, ".notebookOverlay");
    await window.shows(rows, /^report\.ipynb.*\n.*abandonned.*$/);
    await window.page.locator(".notebookOverlay .view-line", { hasText: "abandonned" }).click();
    await window.page.keyboard.press("End");
    await window.page.keyboard.press("Shift+Home");
    await window.page.keyboard.press("Delete");
    await window.shows(rows, /^$/);
  });

  it("has shown no pop-up so far", async () => {
    await window.command("Notifications: Show Notifications");
    const messages = await textsOf(window.page.locator(".notifications-center .notification-list-item"));
    await window.command("Notifications: Clear All Notifications");
    assert.deepEqual(
      messages.filter((text) => /spellbayes/i.test(text)),
      [],
    );
  });

  it("shows a broken setting as an error, with its text as text", async () => {
    write(root, { "app/spellbayes.toml": '"[here](command:workbench.action.showCommands)" = 1\n' });
    await window.shows(window.notifications, /unknown key "\[here\]/);
    assert.equal(await window.notifications.locator(".notification-list-item-message a").count(), 0);
  });
});
