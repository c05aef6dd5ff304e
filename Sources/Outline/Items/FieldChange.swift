/// One `field:value` word. A nil value clears the field.
package enum FieldChange: Equatable, Sendable {
    case due(Day?)
    case priority(Int?)
    case every(Period?)
    case kind(Item.Kind)
    case date(Day)

    /// The fields that are lifted out of typed titles. `set` takes the others too.
    package static let liftedNames: [String] = ["due", "pri", "every"]
    package static let names: [String] = liftedNames + ["kind", "date"]

    /// Splits `name:value` when the name, in any letter case, is one of `names`.
    package static func split(_ word: Substring, among names: [String]) -> (name: String, value: Substring)? {
        guard let colon = word.utf8.prefix(7).firstIndex(of: UInt8(ascii: ":")) else { return nil }
        let name = word[..<colon].lowercased()
        return names.contains(name) ? (name, word[word.utf8.index(after: colon)...]) : nil
    }

    package init(_ word: Substring, today: Day) throws {
        guard let (name, value) = Self.split(word, among: Self.names) else {
            throw SprigError("\(word.quoted) is not a field; use \(listed(Self.names.map { $0 + ":" }))")
        }
        let clears = value.lowercased() == "none"
        switch name {
        case "due": self = .due(clears ? nil : try Day(typed: value, today: today))
        case "date": self = .date(try Day(typed: value, today: today))
        case "pri": self = .priority(clears ? nil : try Self.priority(value))
        case "kind": self = .kind(try Item.Kind(named: value))
        default: self = .every(clears ? nil : try Self.period(value))
        }
    }

    static func priority(_ text: some StringProtocol) throws -> Int {
        guard let level = text.digitsValue, (1...3).contains(level) else {
            throw SprigError("\(text.quoted) is not a priority; use 1, 2 or 3")
        }
        return level
    }

    static func period(_ text: some StringProtocol) throws -> Period {
        guard let period = Period(text) else {
            throw SprigError("\(text.quoted) is not a period; use day, weekday, week, 2w, month or year")
        }
        return period
    }

    package func apply(to item: inout Item) {
        switch self {
        case .due(let day):
            if day != item.due { item.anchor = nil }
            item.due = day
        case .every(let period):
            if period != item.every { item.anchor = nil }
            item.every = period
        case .priority(let level): item.priority = level
        case .kind(let kind): item.kind = kind
        case .date(let day): item.date = day
        }
    }
}

extension RawRepresentable<String> where Self: CaseIterable {
    /// Any letter case will do; the error lists the choices.
    package init(named name: some StringProtocol) throws {
        guard let value = Self(rawValue: name.lowercased()) else {
            throw SprigError("\(name.quoted) is not one of \(listed(Self.allCases.map(\.rawValue)))")
        }
        self = value
    }
}
