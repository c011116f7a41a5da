// The run's settings, inside a command that repeats the run.
import { report } from "../data.js";
import { button, choice, download, html, section } from "../dom.js";
import { fileName, shellWord } from "../format.js";

/**
 * Selects the text too, for browsers that keep the clipboard from a local file.
 * @param {HTMLElement} element
 * @param {HTMLElement} status
 */
async function copy(element, status) {
  getSelection()?.selectAllChildren(element);
  try {
    await navigator.clipboard.writeText(element.textContent ?? "");
    status.textContent = "Copied";
  } catch {
    status.textContent = "Selected: copy it with your keyboard or menu";
  }
}

/**
 * @param {{option: string, yaml: string}[]} forms
 * @param {import("../data.js").Run} run
 */
function commandCard(forms, { generations, planned }) {
  // Under the experiment's own name it would overwrite the user's file, and resume the run.
  const name = `${fileName(report.outline.name)}-repeat`;
  const end =
    generations > 0 && generations < planned ? ` --set search.generations=${generations}` : "";
  const yaml = html("span");
  const command = html(
    "code",
    {},
    html("b", {}, `cat > ${name}.yaml <<'END'\n`),
    yaml,
    html("b", {}, `END\nbestiary evolve ${name}.yaml${end}\n`),
  );
  const status = html("span", { role: "status" });
  const show = (/** @type {number} */ index) => {
    yaml.textContent = forms[index].yaml.replace(/\n?$/, "\n");
    status.textContent = "";
  };
  show(0);
  const tools = html(
    "div",
    { class: "toolbar" },
    choice(
      "Settings",
      forms.map(({ option }) => option),
      show,
    ),
    status,
    button({}, () => copy(command, status), "Copy"),
    button({}, () => download(`${name}.yaml`, "text/yaml", yaml.textContent ?? ""), "Save YAML"),
  );
  return html("div", { class: "card command" }, tools, html("pre", { tabindex: 0 }, command));
}

export function settingsSection() {
  const { settings, outline, run } = report;
  if (!run) {
    const yaml = html(
      "pre",
      { tabindex: 0 },
      settings?.resolved ?? "They are too long for this page.",
    );
    return section(
      "settings",
      "The settings",
      "All that it was scored under.",
      html("div", { class: "card command" }, yaml),
    );
  }
  const forms = [
    { option: "As written", yaml: settings?.written ?? "" },
    { option: "Every setting", yaml: settings?.resolved ?? "" },
  ].filter(({ yaml }) => yaml);
  const files = (settings?.files ?? []).flatMap((file, i) => [
    i ? ", " : "",
    html("code", {}, file),
  ]);
  const listing = html("code", {}, `bestiary show ${shellWord(run.path)} --json`);
  return section(
    "settings",
    "Repeat the run",
    `Paste this into a shell. With Bestiary ${outline.version} on the same kind of processor ` +
      "it gives the same result, bit for bit, on any number of cores.",
    run.task === "command" &&
      html(
        "p",
        { class: "note" },
        "Run it in the command's own folder. It repeats only if the command does.",
      ),
    files.length > 0 &&
      html(
        "p",
        { class: "note" },
        "It needs these files, in its folder or under $BESTIARY_DATA: ",
        ...files,
        ".",
      ),
    forms.length
      ? commandCard(forms, run)
      : html("p", { class: "note" }, "The settings are too long for this page. See ", listing, "."),
  );
}
