import Markup
import Outline

/// One item as a line of indented text has it: a title with an optional bullet, checkbox and fields.
struct ListLine {
    private(set) var item: Item
    /// The line's own indent. A `# heading` has a negative one, since it lies outside all that is indented.
    let indent: Int
    let hasCheckbox: Bool

    /// Reads a line, and fails if it has no item. With `strict`, a field that cannot be read is an error instead of
    /// text.
    init?(_ text: Substring, indent: Int, today: Day, strict: Bool) throws {
        guard !text.isEmpty && !text.isRule else { return nil }
        let heading = text.heading
        let body = heading?.rest ?? text.afterBullet ?? text
        let checkbox = body.checkbox
        var (title, changes) = try InlineFields.read(checkbox?.rest ?? body, today: today, strict: strict)
        item = Item(title: "", kind: heading == nil ? .task : .topic)
        if checkbox == nil, let name = title.before(":"), !name.isEmpty {
            title = name.trimmedEnd
            item.kind = .topic
        }
        guard !title.isEmpty || !changes.isEmpty else { return nil }
        item.title = IndentedText.titleGuard.restore(title)
        item.status = checkbox?.status ?? .open
        for change in changes { change.apply(to: &item) }
        self.indent = heading.map { OutlineBuilder.indent(ofHeading: $0.level) } ?? indent
        hasCheckbox = checkbox != nil
    }
}
