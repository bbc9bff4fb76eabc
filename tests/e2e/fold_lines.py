"""The lines that muted posts fold to. No script can see into them, but a screen reader can."""

import re

ISOLATES = re.compile("[\u2068\u2069]")


class FoldLines:
    def __init__(self, page):
        self.page = page
        self.hosts = page.locator("m3-stub")

    def names(self):
        return [name for name, _ in self._buttons() if re.search("muted|folded", name.lower())]

    def click(self, ending):
        """With the mouse, on the first button whose name ends so."""
        node = {
            "backendNodeId": next(id_ for name, id_ in self._buttons() if name.endswith(ending))
        }
        self._ask("DOM.scrollIntoViewIfNeeded", node)
        left, top, *_ = self._ask("DOM.getContentQuads", node)["quads"][0]
        self.page.mouse.click(left + 20, top + 20)

    def _buttons(self):
        nodes = {node["nodeId"]: node for node in self._ask("Accessibility.getFullAXTree")["nodes"]}

        def within(node):
            if node.get("role", {}).get("value") == "button" and not node["ignored"]:
                yield ISOLATES.sub("", node["name"]["value"]), node["backendDOMNodeId"]
            for child in node.get("childIds", []):
                yield from within(nodes[child]) if child in nodes else ()

        return list(within(next(iter(nodes.values()))))

    def _ask(self, method, parameters=None):
        devtools = self.page.context.new_cdp_session(self.page)
        try:
            return devtools.send(method, parameters)
        finally:
            devtools.detach()
