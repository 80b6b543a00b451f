// On macOS, Cmd+C and Cmd+V work only through a menu. This file has not been run on a Mac.
import { cString } from "./_library.ts";

type Item = [title: string, action: string, key: string];

const MENUS: Record<string, Item[]> = {
  Yardsort: [["Hide Yardsort", "hide:", "h"], ["Quit Yardsort", "terminate:", "q"]],
  Edit: [
    ["Undo", "undo:", "z"],
    ["Redo", "redo:", "Z"],
    ["Cut", "cut:", "x"],
    ["Copy", "copy:", "c"],
    ["Paste", "paste:", "v"],
    ["Select All", "selectAll:", "a"],
  ],
  Window: [["Minimize", "performMiniaturize:", ""]],
};

export function installMacMenu(): void {
  const objc = Deno.dlopen("/usr/lib/libobjc.A.dylib", {
    objc_getClass: { parameters: ["buffer"], result: "pointer" },
    sel_registerName: { parameters: ["buffer"], result: "pointer" },
    // Up to three arguments travel in registers, so a method that takes fewer ignores the rest.
    objc_msgSend: { parameters: ["pointer", "pointer", "pointer", "pointer", "pointer"], result: "pointer" },
    sendText: { name: "objc_msgSend", parameters: ["pointer", "pointer", "buffer"], result: "pointer" },
  }).symbols;
  type Id = Deno.PointerValue;
  const named = (name: string): Id => objc.objc_getClass(cString(name));
  const selector = (name: string): Id => objc.sel_registerName(cString(name));
  const text = (value: string): Id =>
    objc.sendText(named("NSString"), selector("stringWithUTF8String:"), cString(value));
  const send = (target: Id, method: string, ...[first = null, second = null, third = null]: Id[]): Id =>
    objc.objc_msgSend(target, selector(method), first, second, third);
  const newMenu = (title: string): Id => send(send(named("NSMenu"), "alloc"), "initWithTitle:", text(title));
  const addItem = (menu: Id, title: string, action: Id, key: string): Id =>
    send(menu, "addItemWithTitle:action:keyEquivalent:", text(title), action, text(key));

  const bar = newMenu("");
  for (const [title, items] of Object.entries(MENUS)) {
    const menu = newMenu(title);
    for (const [label, action, key] of items) addItem(menu, label, selector(action), key);
    send(addItem(bar, title, null, ""), "setSubmenu:", menu);
  }
  send(send(named("NSApplication"), "sharedApplication"), "setMainMenu:", bar);
}
