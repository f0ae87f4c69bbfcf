import type { LauncherLook } from "@/components/widget/launcher-look";
import { PHONE, STYLES } from "./styles";

type Drawn = {
  /** Puts it in the page, or back in one that has replaced its body or the target. */
  attach: () => void;
  addFrame: (address: string) => HTMLIFrameElement;
  present: (isOpen: boolean, isReady: boolean) => void;
  paint: (look: LauncherLook) => void;
};

const LABELS: Record<string, string> = { de: "Hilfe-Chat", fr: "Chat d'aide", es: "Chat de ayuda" };

/** It uses no markup and no style attribute, which a strict Content Security Policy would refuse. */
export function drawWidget(
  look: LauncherLook,
  language: string,
  theme: string,
  target: string | undefined,
  onShow: (isOpen: boolean) => void,
): Drawn {
  const label = LABELS[language.slice(0, 2)] || "Help chat";
  const host = document.createElement("fineprint-widget");
  const box = document.createElement("div");
  const panel = document.createElement("dialog");
  const launcher = document.createElement("button");
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  const phone = matchMedia(PHONE);
  const set = (name: string, value: string): void => box.style.setProperty(name, value);
  let opener: Element | null;

  const paint: Drawn["paint"] = ({ fill, ink, position }) => {
    box.className = target ? "inline" : position;
    set("--fill", fill);
    set("--ink", ink);
  };

  /** A phone's keyboard covers the page, so the panel takes the size of what is left. Zooming in does not count. */
  const resize = (): void => {
    const viewport = visualViewport && visualViewport.scale < 1.01 && visualViewport;
    set("--top", viewport ? `${viewport.offsetTop}px` : "0");
    set("--left", viewport ? `${viewport.offsetLeft}px` : "0");
    set("--width", viewport ? `${viewport.width}px` : "100%");
    set("--height", viewport ? `${viewport.height}px` : "100%");
  };

  /** Filling the screen, it is modal. But until the frame has its own way to close, the launcher must stay in reach. */
  const present: Drawn["present"] = (isOpen, isReady) => {
    const active = document.activeElement;
    if (!panel.open) opener = active;
    panel.close();
    launcher.ariaExpanded = `${isOpen}`;
    phone.onchange = () => present(isOpen, isReady);
    resize();
    if (isOpen) panel[phone.matches && isReady ? "showModal" : "show"]();
    else if (active === host) {
      // The launcher keeps the focus only if whatever opened the chat has gone, or cannot take it.
      launcher.focus();
      (opener as HTMLElement | null)?.focus();
    }
  };

  sheet.replaceSync(STYLES);
  root.adoptedStyleSheets = [sheet];
  root.append(box);
  paint(look);
  set("color-scheme", theme || "light dark");
  panel.ariaLabel = launcher.ariaLabel = label;
  launcher.ariaExpanded = "false";
  launcher.onclick = () => onShow(!panel.open);
  panel.oncancel = () => onShow(false);
  box.onkeydown = ({ key }) => void (key === "Escape" && onShow(false));
  visualViewport?.addEventListener("resize", resize);
  visualViewport?.addEventListener("scroll", resize);
  if (!target) box.append(panel, launcher);

  return {
    attach: () => host.isConnected || document.querySelector(target || "body")?.append(host),
    addFrame: (src) =>
      (target ? box : panel).appendChild(
        Object.assign(document.createElement("iframe"), { title: label, allow: "clipboard-write", src }),
      ),
    present,
    paint,
  };
}
