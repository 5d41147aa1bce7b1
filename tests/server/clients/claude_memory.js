// The backend for Claude's memory tool, which keeps files as documents.

import assert from "node:assert/strict";
import { test } from "node:test";

import { createClaudeMemoryTool } from "@supermemory/tools/claude-memory";

import { apiKey, baseUrl } from "./server.js";

// They share one store and use the same paths, so each also shows that the others are apart.
const SCOPES = {
  "the default project": {},
  "a project": { projectId: "shop" },
  "a tag": { containerTags: ["user_1"] },
};

for (const [name, scope] of Object.entries(SCOPES)) {
  test(`files in ${name} are created, edited, renamed and deleted`, async () => {
    const tool = createClaudeMemoryTool(apiKey, { baseUrl, ...scope });
    const run = async (command, path, fields = {}) => {
      const result = await tool.handleCommand({ command, path, ...fields });
      assert.ok(result.success, result.error);
      return result.content;
    };
    const read = async (path) => (await run("view", path)).replace(/^ *\d+\t/gm, "");
    const list = async (path) => (await run("view", path)).split("\n").slice(1);

    const [plan, moved, drink] = ["/memories/plan.md", "/memories/old/plan.md", "/memories/a.txt"];
    const file_text = "# Plan\n\n- paint\n  - hall\n\n\nUser: later";
    assert.deepEqual(await list("/memories"), ["(empty)"]);
    await run("create", plan, { file_text });
    assert.equal(await read(plan), file_text);

    await run("str_replace", plan, { old_str: "\n\n\nUser: later", new_str: "" });
    await run("insert", plan, { insert_line: 3, insert_text: "- sand" });
    assert.equal(await read(plan), "# Plan\n\n- sand\n- paint\n  - hall");

    await run("create", drink, { file_text: "tea" });
    await run("str_replace", drink, { old_str: "tea", new_str: "coffee" });
    assert.equal(await read(drink), "coffee");

    await run("rename", plan, { new_path: moved });
    assert.deepEqual(await list("/memories"), ["- old/", "- a.txt"]);
    assert.match(await read(moved), /- sand/);

    await run("delete", moved);
    assert.deepEqual(await list("/memories"), ["- a.txt"]);
    assert.equal((await tool.handleCommand({ command: "view", path: moved })).success, false);
  });
}
