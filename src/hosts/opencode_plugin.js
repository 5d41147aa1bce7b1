// sayso's plugin for OpenCode. `sayso connect opencode` writes it and `sayso disconnect opencode`
// removes it. It hands events to `sayso hook opencode`. No failure of either reaches OpenCode.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";
import { clearTimeout, setTimeout } from "node:timers";

/** @type {{program: string, variables: Record<string, string>}} */
const LAUNCH = { program: "sayso", variables: {} };

/** OpenCode would wait for a plugin for ever. The program has a shorter deadline of its own. */
const PATIENCE_MS = 5000;
const TOOLS = new Set(["bash", "read", "edit", "write", "apply_patch", "webfetch", "websearch"]);

/**
 * @typedef {object} Client The part of OpenCode's SDK that is used here.
 * @property {{get(request: object): Promise<{data?: {parentID?: string}}>}} session
 * @property {{showToast(request: object): Promise<unknown>}} tui
 *
 * @typedef {object} Part
 * @property {string} id
 * @property {string} type
 * @property {string} [text]
 * @property {boolean} [synthetic]
 * @property {boolean} [ignored]
 * @property {string} [sessionID]
 * @property {string} [messageID]
 *
 * @typedef {object} Session What is kept from one event to the next.
 * @property {{parentID?: string}} [info]
 * @property {string} [text] The last that the model wrote: a reply or a summary.
 * @property {boolean} [isCommand] The next message is the expansion of a slash command.
 * @property {boolean} [isCompacted] No prompt has come since a compaction.
 * @property {string} [restored] Context for the rest of a turn that went on after a compaction.
 */

/**
 * The program's reply to a payload. Rejects if the program is gone, fails or has nothing to say.
 * @param {object} payload
 * @returns {Promise<{hookSpecificOutput?: {additionalContext: string}, systemMessage?: string}>}
 */
async function runHook(payload) {
  const env = { ...process.env, ...LAUNCH.variables };
  /** @type {string} */
  const output = await new Promise((succeed, fail) => {
    const child = execFile(
      LAUNCH.program,
      ["hook", "opencode"],
      { env, timeout: PATIENCE_MS, killSignal: "SIGKILL" },
      (error, stdout) => (error ? fail(error) : succeed(stdout)),
    );
    child.stdin?.on("error", fail).end(JSON.stringify(payload));
  });
  return JSON.parse(output);
}

/**
 * The same hook, but one that never throws and is never waited for past PATIENCE_MS.
 * @template {unknown[]} Arguments
 * @param {(...args: Arguments) => unknown} hook
 * @returns {(...args: Arguments) => Promise<void>}
 */
function harmless(hook) {
  return (...args) =>
    new Promise((done) => {
      const timer = setTimeout(done, PATIENCE_MS);
      const finish = () => {
        clearTimeout(timer);
        done();
      };
      (async () => hook(...args))().then(finish, finish);
    });
}

/** Where OpenCode keeps its sessions. */
function databasePath() {
  const data = process.env.XDG_DATA_HOME || join(homedir(), ".local", "share");
  return resolve(data, "opencode", process.env.OPENCODE_DB || "opencode.db");
}

/** @param {{client: Client, directory: string}} host */
export const Sayso = async ({ client, directory }) => {
  /** @type {Map<string, Session>} */
  const sessions = new Map();
  /**
   * OpenCode does not wait for the handlers of its events, so they are queued here.
   * @type {Promise<unknown>}
   */
  let backlog = Promise.resolve();

  /** @param {string} id */
  function sessionOf(id) {
    const session = sessions.get(id) ?? {};
    sessions.set(id, session);
    return session;
  }

  /**
   * Sends an event, shows any notice, and gives the context for the model or "".
   * @param {string} name
   * @param {string} id
   * @param {object} [fields]
   */
  async function send(name, id, fields) {
    try {
      const session = sessionOf(id);
      session.info ??= (await client.session.get({ path: { id } })).data;
      const parent = session.info?.parentID;
      const reply = await runHook({
        hook_event_name: name,
        session_id: parent ?? id,
        agent_id: parent && id,
        cwd: directory,
        transcript_path: databasePath(),
        ...fields,
      });
      if (reply.systemMessage) {
        const body = { message: reply.systemMessage, variant: "info" };
        harmless(() => client.tui.showToast({ body }))();
      }
      return reply.hookSpecificOutput?.additionalContext ?? "";
    } catch {
      return "";
    }
  }

  /**
   * @param {{sessionID: string}} input
   * @param {{message: {id: string}, parts: Part[]}} output
   */
  async function onPrompt({ sessionID }, { message, parts }) {
    const session = sessionOf(sessionID);
    const own = parts.filter((part) => part.type === "text" && !part.synthetic && !part.ignored);
    const prompt = own.map((part) => part.text).join("\n");
    const fields = { prompt, is_command: session.isCommand };
    session.isCommand = session.isCompacted = false;
    await backlog;
    const text = await send("chat.message", sessionID, fields);
    if (!text) return;
    // Parts are kept in the order of their ids.
    const id = `${parts[parts.length - 1].id}s`;
    parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
  }

  /**
   * @param {{tool: string, sessionID: string, args: object}} input
   * @param {{output: string, content?: {text?: string}[], metadata?: {exit?: number}}} result
   */
  async function onTool({ tool, sessionID, args }, result) {
    // Only the tools of MCP servers have `content`.
    if (!TOOLS.has(tool) && !result.content) return;
    const output = result.content?.map((part) => part.text).join("\n") ?? result.output;
    const fields = { tool_name: tool, tool_input: args, output, exit_code: result.metadata?.exit };
    const text = await send("tool.execute.after", sessionID, fields);
    if (text) result.output += `\n\n${text}`;
  }

  /**
   * A turn that goes on after a compaction has no prompt to carry the context that was lost.
   * @param {{sessionID?: string}} input
   * @param {{system: string[]}} request
   */
  async function onRequest({ sessionID }, { system }) {
    if (!sessionID) return;
    const session = sessionOf(sessionID);
    if (session.isCompacted) {
      session.isCompacted = false;
      await backlog;
      session.restored = await send("session.continued", sessionID);
    }
    if (session.restored) system.push(session.restored);
  }

  /** @param {{event: {type: string, properties: {sessionID: string}}}} input */
  function onEvent({ event: { type, properties } }) {
    if (type !== "session.idle" && type !== "session.compacted") return;
    const session = sessionOf(properties.sessionID);
    // OpenCode stores no system text, so what was restored must come again with the next prompt.
    const fields = { text: session.text, loses_context: Boolean(session.restored) };
    session.text = session.restored = undefined;
    session.isCompacted = type === "session.compacted";
    backlog = backlog.then(harmless(() => send(type, properties.sessionID, fields)));
  }

  /** @param {{sessionID: string}} input */
  function onCommand({ sessionID }) {
    sessionOf(sessionID).isCommand = true;
  }

  /**
   * @param {{sessionID: string}} input
   * @param {{text: string}} output
   */
  function onText({ sessionID }, { text }) {
    sessionOf(sessionID).text = text;
  }

  return {
    "chat.message": harmless(onPrompt),
    "command.execute.before": harmless(onCommand),
    "tool.execute.after": harmless(onTool),
    "experimental.chat.system.transform": harmless(onRequest),
    "experimental.text.complete": harmless(onText),
    event: harmless(onEvent),
    dispose: harmless(() => backlog),
  };
};
