// The tools that @supermemory/tools gives a model, called as a framework would call them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { supermemoryTools } from "@supermemory/tools/ai-sdk";
import { createToolCallExecutor } from "@supermemory/tools/openai";

import { apiKey, baseUrl, settled } from "./server.js";

const FRAMEWORKS = {
  vercel(config) {
    const tools = supermemoryTools(apiKey, config);
    return (name, input) => tools[name].execute(tools[name].inputSchema.parse(input));
  },
  openai(config) {
    const execute = createToolCallExecutor(apiKey, config);
    return async (name, input) =>
      JSON.parse(await execute({ function: { name, arguments: JSON.stringify(input) } }));
  },
};

for (const [framework, connect] of Object.entries(FRAMEWORKS)) {
  test(`the tools for ${framework} add, search, list, forget and delete`, async () => {
    const attempt = connect({ baseUrl, containerTags: [framework] });
    const call = async (name, input = {}) => {
      const result = await attempt(name, input);
      assert.ok(result.success, result.error);
      return result;
    };
    const search = async (informationToGet) => {
      const { results } = await call("searchMemories", { informationToGet });
      return results.map((result) => result.memory ?? result.chunk).join("\n");
    };

    await settled((await call("addMemory", { memory: "I am allergic to peanuts." })).memory);
    const note = { content: "The boiler is serviced every October.", title: "Boiler" };
    const { id } = await settled((await call("documentAdd", note)).document);
    assert.match(await search("What food allergies does the user have?"), /peanuts/);
    assert.match(await search("When is the boiler serviced?"), /every October/);
    assert.equal(await search("Who won the chess tournament?"), "");
    assert.equal((await call("documentList")).documents.length, 2);

    const [memoryContent] = (await call("getProfile")).profile.static;
    assert.match(memoryContent, /allergic to peanuts/);
    await call("memoryForget", { memoryContent });
    assert.deepEqual((await call("getProfile")).profile.static, []);

    await call("documentDelete", { documentId: id });
    assert.equal(await search("When is the boiler serviced?"), "");
    assert.equal((await attempt("documentDelete", { documentId: id })).success, false);
  });
}
