/** What a user does and sees in one window of the editor. */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";
import { eventually } from "./files";

export class Window {
  readonly rows: Locator;
  readonly notifications: Locator;
  readonly status: Locator;
  readonly lines: Locator;

  constructor(readonly page: Page) {
    this.rows = page.locator(".quick-input-list .monaco-list-row:visible");
    this.notifications = page.locator(".notification-toast .notification-list-item");
    this.status = page.locator('.statusbar-item[id="spellbayes.spellbayes.status"]');
    this.lines = page.locator(".editor-instance .view-lines");
  }

  async shows(locator: Locator, pattern: RegExp, seconds?: number): Promise<void> {
    await eventually(async () => assert.match((await textsOf(locator)).join("\n"), pattern), seconds);
  }

  async hasSquiggles(count: number, within = ".editor-instance", level = "info"): Promise<void> {
    const squiggles = this.page.locator(`${within} .squiggly-${level}`);
    await eventually(async () => assert.equal(await squiggles.count(), count));
  }

  async command(title: string): Promise<void> {
    await this.pick(`>${title}`, title);
  }

  async openFile(name: string): Promise<void> {
    await this.pick(name, name);
    await this.page.locator(".tab.active", { hasText: name }).waitFor();
    await eventually(async () => {
      await this.page.keyboard.press("Control+1"); // On a busy machine the tab shows before its text has the focus.
      await this.page
        .locator(":is(.editor-instance, .notebookOverlay):focus-within")
        .waitFor({ state: "attached", timeout: 3000 });
    });
  }

  /** Puts the cursor on the first place of a word. */
  async goTo(word: string): Promise<void> {
    await this.page.keyboard.press("Control+Home");
    await this.page.keyboard.press("Control+f");
    await this.page.locator(".find-widget.visible textarea").first().fill(word);
    await this.shows(this.page.locator(".find-widget.visible .matchesCount"), /^1 of/);
    await this.page.keyboard.press("Escape");
    await this.page.keyboard.press("ArrowLeft");
  }

  /** VS Code drops the request if anything changes meanwhile, so it may have to be repeated. */
  async openActions(kind: "Quick Fix" | "Source Action"): Promise<void> {
    await eventually(async () => {
      await this.command(`${kind}...`);
      await this.actions().first().waitFor({ timeout: 3000 });
    });
  }

  /** By keyboard, since an overlay takes the menu's clicks. */
  async chooseAction(title: RegExp): Promise<void> {
    await eventually(async () => {
      const [focused = ""] = await textsOf(this.actions(".focused"));
      if (!title.test(focused)) await this.page.keyboard.press("ArrowDown");
      assert.match(focused, title);
    });
    await this.page.keyboard.press("Enter");
  }

  async quickFix(word: string, title: RegExp): Promise<void> {
    await this.goTo(word);
    await this.openActions("Quick Fix");
    await this.chooseAction(title);
  }

  /** The rows of Problems, which must be showing, that match a filter. */
  async problems(filter: string): Promise<Locator> {
    await this.page.getByPlaceholder(/^Filter \(e\.g\. text/).fill(filter);
    return this.page.locator(".markers-panel .monaco-list-row");
  }

  async press(button: string): Promise<void> {
    await this.notifications.getByRole("button", { name: button, exact: true }).click();
  }

  private actions(state = ""): Locator {
    return this.page.locator(`.action-widget .monaco-list-row.action${state}`);
  }

  private async pick(query: string, label: string): Promise<void> {
    await eventually(async () => {
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(query, { timeout: 3000 });
      await this.rows.filter({ hasText: label }).first().click({ timeout: 3000 });
    });
  }
}

export async function textsOf(locator: Locator): Promise<string[]> {
  return (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
}

/** A test that leaves a screenshot when it fails. */
export function scenario(name: string, window: () => Window, body: () => Promise<void>): void {
  void test(name, async () => {
    try {
      await body();
    } catch (error) {
      await window().page.screenshot({ path: `test-results/${name.replace(/\W+/g, "-")}.png` });
      throw error;
    }
  });
}
