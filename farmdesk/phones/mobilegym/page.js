// Runs in a MobileGym's page before the page's own scripts. It reads the screen, and tells when that stands still.
(() => {
  const SCALE = 1000;
  const QUIET_MS = 120;
  // A larger box that takes touches is a backdrop or a pager, and its texts are not its label.
  const LARGEST_CONTROL = 0.35;
  // As on Android, the keyboard's keys and the status bar are not listed.
  const UNLISTED = "script, style, [data-keyboard], [data-gesture-bar]";
  const STATUS_BAR_PX = 48;
  const CONTROLS = "button, a[href], select, [onclick], [data-trigger], [data-action], [data-clickable]";
  const HANDLERS = ["onClick", "onDoubleClick", "onPointerUp", "onPointerDown", "onTouchEnd", "onContextMenu"];
  const INPUT_ROLES = { checkbox: "checkbox", radio: "radio", range: "slider", button: "button", submit: "button" };
  const ARIA_ROLES = ["button", "tab", "switch", "checkbox", "radio", "slider"];

  let changedAt = 0;
  const noteChange = () => { changedAt = performance.now(); };
  new MutationObserver(noteChange).observe(document, {
    subtree: true, childList: true, attributes: true, characterData: true,
  });
  document.addEventListener("scroll", noteChange, true);

  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const isAnimating = () => document.getAnimations().some(
    (each) => each.playState === "running" && each.effect.getComputedTiming().endTime !== Infinity,
  );

  async function settle(mostMs) {
    const began = performance.now();
    do await frame();
    while (
      performance.now() - began < mostMs
      && (performance.now() - Math.max(began, changedAt) < QUIET_MS || isAnimating())
    );
  }

  const squeezed = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const area = (box) => Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);
  const overlap = (one, other) => ({
    left: Math.max(one.left, other.left),
    top: Math.max(one.top, other.top),
    right: Math.min(one.right, other.right),
    bottom: Math.min(one.bottom, other.bottom),
  });

  function isUncovered(node, box) {
    if (area(box) < 4) return false;
    return [0.5, 0.15, 0.85].some((share) => {
      const hit = document.elementFromPoint((box.left + box.right) / 2, box.top + (box.bottom - box.top) * share);
      if (!hit) return false;
      if (getComputedStyle(node).pointerEvents !== "none") return node.contains(hit);
      // What ignores touches is never hit, so what lies around it has to do.
      return hit.contains(node) || Boolean(node.parentElement?.parentElement?.contains(hit));
    });
  }

  function takesTouches(node) {
    if (node.matches(CONTROLS)) return true;
    // React listens at the root, and keeps each node's handlers on the node.
    const props = node[Object.keys(node).find((key) => key.startsWith("__reactProps"))];
    return HANDLERS.some((name) => props?.[name]);
  }

  // MobileGym's switches say nothing of themselves, so they are known by their shape: a pill with a knob at one end.
  function isSwitchedOn(node) {
    if (node.childElementCount !== 1) return null;
    const [pill, knob] = [node, node.firstElementChild].map((each) => each.getBoundingClientRect());
    const isPill = pill.height >= 14 && pill.height <= 40 && pill.width > 1.4 * pill.height && pill.width < 2.5 * pill.height;
    const hasKnob = Math.abs(knob.width - knob.height) < 2 && knob.height > 0.55 * pill.height;
    if (!isPill || !hasKnob || node.textContent.trim()) return null;
    const offset = knob.left + knob.right - pill.left - pill.right;
    const isRound = parseFloat(getComputedStyle(node).borderTopLeftRadius) >= pill.height / 3;
    return isRound && Math.abs(offset) > 4 ? offset > 0 : null;
  }

  function controlRole(node, box) {
    const role = node.getAttribute("role");
    if (ARIA_ROLES.includes(role)) return role;
    if (node instanceof HTMLInputElement) return INPUT_ROLES[node.type] ?? "field";
    if (node instanceof HTMLTextAreaElement || (node.isContentEditable && !node.parentElement.isContentEditable)) {
      return "field";
    }
    if (!takesTouches(node) || area(box) > LARGEST_CONTROL * innerWidth * innerHeight) return null;
    if (isSwitchedOn(node) !== null) return "switch";
    return box.right - box.left > 0.7 * innerWidth ? "item" : "button";
  }

  function checkedOf(node) {
    if (node.matches("input[type=checkbox], input[type=radio]")) return node.checked;
    const said = ["checked", "selected", "pressed"].map((name) => node.getAttribute(`aria-${name}`)).find(Boolean);
    return said ? said === "true" : isSwitchedOn(node);
  }

  function entry(node, role, box, clickable) {
    const password = node.type === "password";
    const value = role === "field" ? (node.value ?? node.innerText) : "";
    const label = ["aria-label", "placeholder", "title", "alt"].map((name) => node.getAttribute(name)).find(Boolean);
    return {
      texts: role === "field" ? [password ? "•".repeat(value.length) : value] : [],
      label: squeezed(label),
      role,
      bounds: [box.left / innerWidth, box.top / innerHeight, box.right / innerWidth, box.bottom / innerHeight]
        .map((share) => Math.round(share * SCALE)),
      id: node.dataset?.action || node.dataset?.trigger || node.getAttribute("id") || "",
      clickable,
      checked: checkedOf(node),
      focused: role === "field" && node === document.activeElement,
      password,
    };
  }

  function elements() {
    const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const found = [];
    const wrappers = new Set();

    function visit(node, clip, control) {
      const style = getComputedStyle(node);
      if (style.display === "none" || style.opacity === "0" || node.matches(UNLISTED)) return;
      if (style.position === "fixed") clip = screen;
      const box = overlap(node.getBoundingClientRect(), clip);
      if (style.overflow !== "visible" && style.display !== "contents" && node !== document.body) clip = box;
      if (style.visibility === "visible" && box.bottom > STATUS_BAR_PX) control = list(node, style, box, control);
      if (control?.role === "field" || node instanceof SVGElement) return;
      for (const child of node.children) visit(child, clip, control);
    }

    // Gives the control that the node's children belong to.
    function list(node, style, box, control) {
      const role = controlRole(node, box);
      const scrolls = /auto|scroll/.test(style.overflowY) && node.scrollHeight > node.clientHeight + 1;
      const text = squeezed([...node.childNodes].map((each) => (each instanceof Text ? each.data : "")).join(""));
      const isPicture = node instanceof HTMLImageElement && node.alt && !control;
      const isOn = control && !role ? isSwitchedOn(node) : null;
      if (isOn !== null) Object.assign(control, { role: "switch", checked: isOn });
      if (!(role || scrolls || text || isPicture) || !isUncovered(node, box)) return control;
      if (scrolls && !role) {
        found.push(entry(node, "list", box, false));
        control = null;
      }
      if (role) {
        if (control) wrappers.add(control);
        found.push(control = entry(node, role, box, !node.disabled));
      }
      if (isPicture && !role) found.push(entry(node, "image", box, false));
      if (text && !control) found.push({ ...entry(node, "text", box, false), texts: [text] });
      else if (text && control.role !== "field") control.texts.push(text);
      return control;
    }

    visit(document.body, screen, null);
    const saysSomething = (each) => !wrappers.has(each) || each.texts.length || each.label || each.id;
    return found.filter(saysSomething).map(({ texts: [text = "", ...rest], label, ...others }) => (
      { text: text.toWellFormed(), detail: (rest.join(", ") || (label === text ? "" : label)).toWellFormed(), ...others }
    ));
  }

  const isEditing = () => Boolean(document.activeElement?.isContentEditable
    || document.activeElement?.matches("input, textarea"));

  window.__FARMDESK__ = { settle, elements, isEditing };
})();
