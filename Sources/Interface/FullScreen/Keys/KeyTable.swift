import Outline
import Rendering

/// The bindings in force: the defaults, with the user's changes.
package struct KeyTable {
    /// Other spellings of keys in `SPRIG_KEYS`. The characters that separate its parts need them.
    private static let spelled: [String: String] = [
        "colon": ":", "comma": ",", "equals": "=", "escape": "esc", "return": "enter",
    ]
    private static let names: Set<String> = Set(
        "enter space tab esc backspace delete insert home end up down left right page-up page-down".words.map(
            String.init)
            + (1...12).map { "f\($0)" })

    private static let termWidth: Int = 16

    private var browsing: [Binding] = Binding.browsing.flatMap(\.value)
    private var typing: [Binding] = Binding.typing
    /// The parts of `SPRIG_KEYS` that could not be read.
    private(set) var problems: [String] = []

    /// Makes the table. `overrides` is like `tick=c,space:quit=Q`. A key that is given to an action is taken from any
    /// other.
    package init(overrides: String = "") {
        for setting in overrides.split(separator: ":") {
            let sides = setting.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(\.trimmed)
            let words = sides.dropFirst().flatMap { $0.split { ", ".contains($0) } }.filter {
                $0.lowercased() != "none"
            }
            let keys = words.compactMap(Self.key(spelled:))
            let name = sides.first?.lowercased().replacing("_", with: "-")
            let action = (browsing + typing).first { $0.action.name == name }?.action
            guard sides.count == 2, let action, keys.count == words.count else {
                problems.append("SPRIG_KEYS: ignored \(setting.quoted); the help page has the actions and keys")
                continue
            }
            Self.rebind(action, to: keys, in: &browsing)
            Self.rebind(action, to: keys, in: &typing)
        }
    }

    /// Looks up what a key does. `name` may also be two characters that were typed one after the other.
    func key(named name: String, whileTyping: Bool) -> Key {
        for binding in whileTyping ? typing : browsing {
            if let index = binding.keys.firstIndex(of: name) {
                return Key(name: name, action: binding.action, index: index)
            }
        }
        return Key(name: name)
    }

    /// Whether a character is the first of two that make one key, as `d` is of `dd`.
    func startsPair(_ name: String) -> Bool {
        browsing.contains { $0.keys.contains { Self.isPair($0) && $0.hasPrefix(name) } }
    }

    private static func isPair(_ key: String) -> Bool { key.count == 2 && !names.contains(key) }

    /// An action's first key as it is written for people, or nil if it has none.
    func name(ofKeyFor action: any KeyAction) -> String? { binding(for: action)?.keys.first.map(Self.written) }

    /// A hint as it is shown, such as "o new", or nil if its action has no key.
    func text(of hint: Hint) -> StyledText? {
        guard let key = name(ofKeyFor: hint.action), let binding = binding(for: hint.action) else { return nil }
        return StyledText(key, .key) + StyledText(" " + (hint.label ?? binding.label), .detail)
    }

    var helpPage: Page {
        let groups = Array(Binding.browsing) + [("While typing", Binding.typing)]
        let sections = groups.flatMap { title, bindings in
            let inForce = bindings.compactMap { binding(for: $0.action) }
            return Self.section(title, inForce.map { (Self.written($0.keys), $0.summary) })
        }
        let essentials = Binding.essentials.map { title, hints in
            let texts = hints.compactMap(text(of:))
            let lead = StyledText(title, .heading) + .spaces(7 - title.count)
            return Page.Block.entry(texts.first ?? StyledText(), after: lead, details: Array(texts.dropFirst()))
        }
        let actions = (browsing + typing).map(\.action.name).joined(separator: " ")
        let rebinding =
            "SPRIG_KEYS rebinds keys, as in tick=c,space:quit=Q. The actions, in the order above: \(actions)"
        let start = essentials + [.gap] + Self.section("What a new line becomes", Self.lineHelp)
        return Page(start + sections + Self.section("Mouse", Self.mouseHelp) + [.prose(rebinding, .detail)])
    }

    private static let lineHelp: [(String, String)] = [
        ("text", "a remark in a meeting, and elsewhere a task"), ("[] text", "a task; so is a line with a due day"),
        ("! text", "a decision"), ("- text", "a remark"), ("Title:", "a topic"),
        ("@ana #tag", "a task's owner, a tag"), ("due:fri pri:1", "a due day, a priority"),
        ("due:mon..fri", "it waits until Monday"), ("private:yes", "it is private"),
        (":meeting Sync", "starts a meeting; then :present ana ben, :minutes and :next"),
    ]

    private static let mouseHelp: [(String, String)] = [
        ("click", "select; on a fold mark or a checkbox, toggle it"), ("drag", "move; sideways picks the depth"),
        ("wheel", "scroll"),
    ]

    private static func section(_ title: String, _ entries: [(String, String)]) -> [Page.Block] {
        [.prose(title, .heading), .table(entries, termWidth: termWidth), .gap]
    }

    private func binding(for action: any KeyAction) -> Binding? {
        let isIt = { (binding: Binding) in binding.action.rawValue == action.rawValue }
        return browsing.first(where: isIt) ?? typing.first(where: isIt)
    }

    private static func rebind(_ action: any KeyAction, to keys: [String], in bindings: inout [Binding]) {
        guard let own = bindings.firstIndex(where: { $0.action.rawValue == action.rawValue }) else { return }
        let hides = { (key: String) in keys.contains { $0 == key || (isPair($0) && $0.prefix(1) == key) } }
        for index in bindings.indices { bindings[index].keys.removeAll(where: hides) }
        bindings[own].keys = keys
    }

    private static func key(spelled word: Substring) -> String? {
        let name = spelled[word.lowercased()] ?? word.lowercased()
        if names.contains(name) || spelled.values.contains(name) { return name }
        guard let modifier = ["alt-", "ctrl-", "shift-"].first(where: name.hasPrefix) else {
            return word.count <= 2 ? String(word) : nil
        }
        let rest = key(spelled: modifier == "alt-" ? word.dropFirst(modifier.count) : name.dropFirst(modifier.count))
        return rest.map { modifier + $0 }
    }

    /// Writes an action's keys for the help page: the first two if they fit in its column, or the ends of a long run.
    private static func written(_ keys: [String]) -> String {
        let names = keys.map(written)
        guard names.count <= 3 else { return "\(names[0]) to \(names[names.count - 1])" }
        let pair = names.prefix(2).joined(separator: "  ")
        return pair.count <= termWidth ? pair : names[0]
    }

    private static func written(_ key: String) -> String {
        let signs = ["up": "↑", "down": "↓", "left": "←", "right": "→", "page-up": "PgUp", "page-down": "PgDn"]
        if let sign = signs[key] { return sign }
        guard key.count > 2 else { return key }
        return key.split(separator: "-").map { signs[String($0)] ?? $0.prefix(1).uppercased() + $0.dropFirst() }.joined(
            separator: "-")
    }
}
