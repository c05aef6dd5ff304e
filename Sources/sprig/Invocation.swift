import Outline

/// The options before the command, and the command.
struct Invocation {
    private(set) var file: String?
    private(set) var printsJSON: Bool = false
    /// What a script does after a failure, or nil if no option says.
    private(set) var onFailure: Script.OnFailure?
    private(set) var isDemo: Bool = false
    private(set) var command: [String] = []

    init(_ arguments: [String]) throws {
        var rest = arguments[...]
        while let word = rest.popFirst() {
            switch word {
            case "-f", "--file":
                guard let path = rest.popFirst(), !path.isEmpty else { throw SprigError.usage("\(word) needs a file") }
                file = path
            case "--json": printsJSON = true
            case "--atomic", "--keep-going":
                let wanted: Script.OnFailure = word == "--atomic" ? .saveNothing : .keepGoing
                guard onFailure ?? wanted == wanted else {
                    throw SprigError.usage("give --atomic or --keep-going, not both")
                }
                onFailure = wanted
            case "demo" where rest.first != "--help": isDemo = true
            case _ where word.hasPrefix("--file=") && word.count > 7: file = String(word.dropFirst(7))
            case _ where word.hasPrefix("-") && !["--help", "-h", "--version"].contains(word):
                throw SprigError.usage("there is no option \(word.excerpt()); see `sprig --help`")
            case _ where word.lowercased().hasSuffix(".json") && file == nil: file = word
            default:
                command = [word] + rest
                rest = []
            }
        }
        if isDemo && file != nil { throw SprigError.usage("demo opens its own file, so it takes no other") }
    }
}
