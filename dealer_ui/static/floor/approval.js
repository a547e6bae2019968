// A second person's PIN, asked for whenever the table says that it needs one.

import { h, stack } from "../lib/dom.js";
import { ask } from "../lib/sheet.js";
import { clearToast, toast } from "../lib/toast.js";
import { onRefusal, preview, request, send } from "../shell/table.js";
import { signaturePad } from "./pin-pad.js";
import { refresh, signedIn } from "./session.js";

const NAMES_A_PAGE = 4;
const CANCELLED = { ok: false, status: 0, error: "Not signed." };

let lastApprover = null;
let asking = false;

const nameOf = ({ type }) => type.replaceAll("_", " ").replace(/./, (it) => it.toUpperCase());

onRefusal(async (answer, command, options) => {
  if (asking) return answer; // askPin, which sent this, shows it
  if (!answer.approvers) return null;
  // Nobody is asked for a PIN in vain.
  const outcome = await preview(command, options);
  if (!outcome.ok) return outcome;
  const { what = nameOf(command), costs } = options;
  return approve(answer, { what, costs }, (approval) => send(command, { ...options, approval }));
});

/**
 * POSTs `body`, with a second PIN if that is wanted. The answer has the `approval` that served.
 * `purpose` says what is signed: a sentence, or a list of it and what it costs.
 */
export async function postSigned(url, body, purpose, timeoutMs) {
  const answer = await request(url, body, timeoutMs);
  if (answer.approvers) {
    const [what, ...costs] = [purpose].flat();
    const retry = async (approval) => ({
      ...(await request(url, { ...body, approval }, timeoutMs)),
      approval,
    });
    return approve(answer, { what, costs }, retry);
  }
  if (answer.status === 401) await refresh();
  if (!answer.ok) toast(answer.error, { refusal: true });
  return answer;
}

async function approve({ approvers, error }, purpose, attempt) {
  if (approvers.length === 0) {
    toast(`${error} Enrol one under Menu, Set-up, Staff.`, { refusal: true });
    return CANCELLED;
  }
  const likely = [signedIn(), lastApprover].find((it) => approvers.includes(it));
  const chosen = approvers.length === 1 ? approvers[0] : likely;
  const remember = (signature) => {
    lastApprover = signature.name;
    return attempt(signature);
  };
  return askPin(
    { title: error.replace(/\.$/, ""), ...purpose, names: approvers, chosen },
    remember,
  );
}

/** Asks until `attempt(signature)` is answered with anything but a wrong PIN, or until closed. */
export async function askPin({ title, what, costs = [], names, chosen }, attempt) {
  const build = (finish) => {
    async function onSigned(signature) {
      asking = true;
      const answer = await attempt(signature);
      asking = false;
      if (answer.status === 403) return answer;
      finish(answer);
      if (!answer.ok) toast(answer.error, { refusal: true });
      return answer;
    }
    const people = names.map((name) => ({ name }));
    const perPage = costs.length > 0 ? NAMES_A_PAGE / 2 : NAMES_A_PAGE;
    const keys = signaturePad({ people, chosen, perPage, onSigned });
    const said = costs.map((sentence) => h("small", {}, sentence));
    const left = stack(h("p", { class: "what" }, what, said), keys.names);
    clearToast();
    return h("div", { class: "floor-approval beside" }, left, keys.pad);
  };
  return (await ask(title, build, "68rem")) ?? CANCELLED;
}
