// usage: converse.js FRAMEWORK MODEL_URL MODE CONVERSATION TURN...
//
// Holds one conversation through a framework's middleware, sending its whole history each turn.

import { argv } from "node:process";

import { createOpenAI } from "@ai-sdk/openai";

import { apiKey, baseUrl } from "./server.js";

const [framework, modelUrl, mode, customId, ...turns] = argv.slice(2);
const memory = { baseUrl, apiKey, containerTag: "user_1", customId, mode };
const endpoint = { baseURL: modelUrl, apiKey: "unused" };
const instructions = "Be brief.";

// Each gives a function from messages to the answer.
const FRAMEWORKS = {
  async vercel() {
    const { generateText } = await import("ai");
    const { withSupermemory } = await import("@supermemory/tools/ai-sdk");
    const model = withSupermemory(createOpenAI(endpoint).chat("scripted"), memory);
    return async (messages) => (await generateText({ model, system: instructions, messages })).text;
  },
  async openai() {
    const { OpenAI } = await import("openai");
    const { withSupermemory } = await import("@supermemory/tools/openai");
    const { completions } = withSupermemory(new OpenAI(endpoint), memory).chat;
    return async (history) => {
      const messages = [{ role: "system", content: instructions }, ...history];
      return (await completions.create({ model: "scripted", messages })).choices[0].message.content;
    };
  },
  async mastra() {
    const { Agent } = await import("@mastra/core/agent");
    const { withSupermemory } = await import("@supermemory/tools/mastra");
    const model = createOpenAI(endpoint).chat("scripted");
    const agent = new Agent(withSupermemory({ id: "a", name: "a", instructions, model }, memory));
    return async (messages) => (await agent.generate(messages)).text;
  },
};

const answer = await FRAMEWORKS[framework]();
const messages = [];
for (const content of turns) {
  messages.push({ role: "user", content });
  messages.push({ role: "assistant", content: await answer([...messages]) });
}
