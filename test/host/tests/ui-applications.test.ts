import { describe, expect, it } from "vitest";
import { GENERATIONS } from "../harness/index.ts";
import { table, watch } from "./table.ts";
import { click, press } from "./ui-input.ts";

const PARTS = {
  list: { template: "modules/views/list.hbs", scrollable: [""] },
  fields: { template: "modules/views/fields.hbs" },
};

describe.each(GENERATIONS)("applications in generation %i", (generation) => {
  async function open() {
    const { world, gm } = await table({ generation, modules: [import.meta.dirname + "/ui-module"] });
    const { ApplicationV2, HandlebarsApplicationMixin, DialogV2 } = gm.foundry.applications.api;
    class Panel extends HandlebarsApplicationMixin(ApplicationV2) {
      static DEFAULT_OPTIONS = { id: "panel", classes: ["one"], window: { title: "VIEWS.Title" } };
      static PARTS = PARTS;
    }
    return { world, gm, Panel, DialogV2 };
  }

  it("merges options along the chain, and keeps its own parts", async () => {
    const { Panel } = await open();
    class Wide extends Panel {
      static DEFAULT_OPTIONS = { classes: ["two"], window: { resizable: true } };
      static PARTS = { list: PARTS.list };
    }
    const app = await new Wide({ classes: ["three"] }).render({ force: true });
    expect(app.element.className).toBe("application one two three");
    expect([app.window.title.textContent, app.options.window.resizable]).toEqual(["A panel", true]);
    expect(Object.keys(app.parts)).toEqual(["list"]);
  });

  it("renders in order, only when forced, and calls hooks by class name", async () => {
    const { gm, Panel } = await open();
    const seen = watch(gm, "renderPanel", "renderApplicationV2", "closePanel");
    const steps =
      `_configureRenderOptions _canRender _prepareContext _preFirstRender _preRender _renderFrame _renderHTML
      _replaceHTML _insertElement _onFirstRender _onRender _postRender _preClose _onClose`.split(/\s+/);
    const app = new Panel();
    for (const step of steps) app[step] = (...args) => (seen.push(step), Panel.prototype[step].apply(app, args));
    await app.render();
    expect(seen).toEqual([]);
    await app.render({ force: true });
    expect(gm.foundry.applications.instances.get("panel")).toBe(app);
    await app.close();
    expect(seen).toEqual([
      ...steps.slice(0, 11),
      "renderPanel",
      "renderApplicationV2",
      ...steps.slice(11),
      "closePanel",
    ]);
    expect([gm.foundry.applications.instances.has("panel"), gm.document.getElementById("panel")]).toEqual([
      false,
      null,
    ]);
  });

  it("queues renders, and redraws only the parts asked for", async () => {
    const { gm, Panel } = await open();
    const app = new Panel();
    await Promise.all([app.render({ force: true }), app.render({ force: true })]);
    expect(gm.document.querySelectorAll("#panel [data-application-part]")).toHaveLength(2);
    const { list, fields } = app.parts;
    await app.render({ parts: ["list"] });
    expect([app.parts.list === list, app.parts.fields === fields]).toEqual([false, true]);
  });

  it("keeps listed scrolling and named focus, and loses the rest", async () => {
    const { gm, Panel } = await open();
    const app = await new Panel().render({ force: true });
    app.parts.list.scrollTop = app.parts.fields.scrollTop = 40;
    Object.assign(app.element.querySelector("[name=note]"), { value: "unsaved" }).focus();
    await app.render();
    expect([app.parts.list.scrollTop, app.parts.fields.scrollTop]).toEqual([40, 0]);
    expect([gm.document.activeElement.name, gm.document.activeElement.value]).toEqual(["note", ""]);
    app.element.querySelector("[data-action=ring]").focus();
    await app.render();
    expect(gm.document.activeElement).toBe(gm.document.body);
  });

  it("runs actions, and submits a flat, typed form", async () => {
    const { world, Panel } = await open();
    const calls = [];
    const app = new Panel({
      tag: "form",
      form: { closeOnSubmit: true, handler: (_event, _form, data) => calls.push({ ...data.object }) },
      actions: {
        ring(_event, target) {
          calls.push([this === app, target.textContent]);
        },
      },
    });
    await app.render({ force: true });
    click(app.element, "[data-action=ring]");
    app.form.requestSubmit();
    await world.settle();
    expect(calls).toEqual([[true, "Ring"], { note: "", "stats.blows": 2, blank: null, armed: false, side: "b" }]);
    expect(app.rendered).toBe(false);
  });

  it.each([
    ["missing.hbs", /missing\.hbs" does not exist/],
    ["two-roots.hbs", /single HTML element/],
    ["no-partial.hbs", /partial absent could not be found/],
    ["no-key.hbs", /"VIEWS\.Absent" is missing/],
  ])("refuses the template %s", async (file, message) => {
    const { Panel } = await open();
    Panel.PARTS = { only: { template: `modules/views/${file}` } };
    await expect(new Panel().render({ force: true })).rejects.toThrow(message);
  });

  it("throws on what it does not model, and on moved globals", async () => {
    const { gm, Panel } = await open();
    expect(() => new Panel().activateListeners).toThrow(/not modelled/);
    expect(() => gm.window.canvas.walls).toThrow(/not modelled/);
    expect(() => gm.window.eval("renderTemplate")).toThrow(/deprecated/);
  });

  it("detaches a window only in generation 14", async () => {
    const { gm, Panel } = await open();
    const app = await new Panel().render({ force: true });
    if (generation === 13) return expect("detachWindow" in app).toBe(false);
    const seen = watch(gm, "openDetachedWindow", "closeDetachedWindow");
    await app.detachWindow();
    await app.render();
    expect(app.parts.list.ownerDocument).not.toBe(gm.document);
    await app.attachWindow();
    expect(gm.document.getElementById("panel")).toBe(app.element);
    expect(seen).toEqual(["openDetachedWindow", "closeDetachedWindow"]);
    await expect(new Panel({ window: { frame: false } }).detachWindow()).rejects.toThrow(/no frame/);
  });

  it("answers dialogs, and cleans only string content", async () => {
    const { world, gm, DialogV2 } = await open();
    const answer = async (asked, selector) => {
      asked.catch(() => {});
      await world.settle();
      click(gm.document, `dialog ${selector}`);
      await world.settle();
      return asked;
    };
    expect(await answer(DialogV2.confirm(), "[data-action=yes]")).toBe(true);
    expect(await answer(DialogV2.confirm(), "[data-action=no]")).toBe(false);
    expect(await answer(DialogV2.prompt(), "[data-action=close]")).toBe(null);
    await expect(answer(DialogV2.prompt({ rejectClose: true }), "[data-action=close]")).rejects.toThrow(/dismissed/);
    const content = '<input name="die" type="number" value="4" onfocus="run()">';
    expect(await answer(DialogV2.input({ content }), "[data-action=ok]")).toEqual({ die: 4 });
    void DialogV2.prompt({ content });
    void DialogV2.prompt({ content: Object.assign(gm.document.createElement("div"), { innerHTML: content }) });
    await world.settle();
    expect([...gm.document.querySelectorAll("dialog input")].map((one) => one.hasAttribute("onfocus"))).toEqual([
      false,
      true,
    ]);
    press(gm, "Escape");
    await world.settle();
    expect(gm.document.querySelectorAll("dialog")).toHaveLength(1);
  });

  it("treats tooltips, notifications and concat as markup unless told otherwise", async () => {
    const { gm } = await open();
    const name = "<b>Orc</b>";
    const tip = (attribute) => {
      const target = gm.document.body.appendChild(gm.document.createElement("span"));
      target.setAttribute(attribute, name);
      gm.game.tooltip.activate(target);
      return gm.document.getElementById("tooltip").textContent;
    };
    expect(["data-tooltip", "data-tooltip-html", "data-tooltip-text"].map(tip)).toEqual(["Orc", "Orc", name]);
    gm.ui.notifications.warn(name);
    gm.ui.notifications.info("VIEWS.Greeting", { format: { name } });
    expect(gm.window.hostRecord.notifications.map(({ text }) => text)).toEqual(["Orc", `Hail, ${name}`]);
    expect(gm.window.Handlebars.compile('{{concat name "!"}}')({ name })).toBe(`${name}!`);
  });
});
