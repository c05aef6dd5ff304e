import Outline

/// Completion scripts, made from the command table.
enum Shell: String, CaseIterable {
    case bash, zsh, fish

    var completionScript: String {
        switch self {
        case .bash: Self.bashScript
        case .zsh: Self.zshScript
        case .fish: Self.fishScript
        }
    }

    private static let globalFlags: String = "-f --json --atomic --keep-going --help --version"

    private static func quote(_ text: String) -> String { "'" + text.replacing("'", with: "'\\''") + "'" }

    /// A `case` branch for each command, which sets `choices` and `files` from the word before, `previous`.
    private static var branches: String {
        CommandTable.all.map { command in
            let settings = { (values: [Command.Value], words: [String]) in
                "choices=\(quote((words + values.flatMap(\.fixedWords)).joined(separator: " ")))"
                    + (values.contains(.file) ? "; files=1" : "")
            }
            let afterFlags = command.flags.filter { $0.valueName != nil }.map { flag in
                "\(flag.spellings.joined(separator: "|"))) \(settings(flag.value.map { [$0] } ?? [], [])) ;; "
            }
            let otherwise = settings(command.values, command.allFlags.map { "--" + $0.name })
            return
                "    \(command.shellNames.joined(separator: "|"))) case $previous in \(afterFlags.joined())*) \(otherwise) ;; esac ;;"
        }.joined(separator: "\n")
    }

    /// The lines that bash and zsh share, which find the command's name and set `choices` and `files`. `words` names
    /// the shell's array, in which the arguments go from `first` to `current`. `noCommand` runs if there is no name yet.
    private static func choosing(in words: String, from first: Int, to current: String, noCommand: String) -> String {
        """
          local previous=${\(words)[\(current)-1]} name= choices= files= index
          for ((index = \(first); index < \(current); index++)); do
            case ${\(words)[index]} in
              -f|--file) ((index++)) ;;
              -*|demo) ;;
              *) name=${\(words)[index]}; break ;;
            esac
          done
          case $name in
            '') case $previous in -f|--file) files=1 ;; *) \(noCommand) ;; esac ;;
        \(branches)
          esac
        """
    }

    private static var bashScript: String {
        let names = CommandTable.all.map(\.name).joined(separator: " ")
        return """
            _sprig() {
              local word=${COMP_WORDS[COMP_CWORD]}
            \(choosing(in: "COMP_WORDS", from: 1, to: "COMP_CWORD", noCommand: "choices='\(names) \(globalFlags)'"))
              mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
              if [[ $files && $word != -* ]]; then
                compopt -o filenames 2>/dev/null
                mapfile -t COMPREPLY < <(compgen -f -- "$word")
              fi
            }
            complete -F _sprig sprig

            """
    }

    private static var zshScript: String {
        """
        #compdef sprig
        local -a described=(
        \(CommandTable.all.map { "  " + quote("\($0.name):\($0.summary)") }.joined(separator: "\n"))
        )
        \(choosing(in: "words", from: 2, to: "CURRENT", noCommand: "_describe command described; choices='\(globalFlags)'"))
        if [[ -n $files && $PREFIX != -* ]]; then _files; else compadd -- ${=choices}; fi

        """
    }

    private static var fishScript: String {
        let names = CommandTable.all.filter { $0.name != "demo" }.flatMap(\.shellNames).joined(separator: " ")
        let first = "complete -c sprig -n '__sprig_needs_command'"
        var lines = [
            "function __sprig_needs_command", "  not __fish_seen_subcommand_from \(names)", "end",
            "complete -c sprig -f",
            "\(first) -s f -l file -r -F -d 'the outline'", "\(first) -l json", "\(first) -l atomic",
            "\(first) -l keep-going",
            "\(first) -l help", "\(first) -l version",
        ]
        for command in CommandTable.all {
            let inside =
                "complete -c sprig -n '__fish_seen_subcommand_from \(command.shellNames.joined(separator: " "))'"
            let options = { (values: [Command.Value]) in
                let words = values.flatMap(\.fixedWords).joined(separator: " ")
                return (values.contains(.file) ? " -F" : "") + (words.isEmpty ? "" : " -a \(quote(words))")
            }
            lines.append("\(first) -a \(command.name) -d \(quote(command.summary))")
            if !options(command.values).isEmpty { lines.append(inside + options(command.values)) }
            for flag in command.allFlags {
                let value =
                    flag.valueName == nil
                    ? "" : (flag.value == .file ? " -r" : " -x") + options(flag.value.map { [$0] } ?? [])
                lines.append(
                    "\(inside) -l \(flag.name)\(flag.short.map { " -s \($0)" } ?? "")\(value) -d \(quote(flag.summary))"
                )
            }
        }
        return lines.terminated
    }
}

extension Command {
    /// The command's names, without an alias that a shell would take for a pattern.
    fileprivate var shellNames: [String] { [name] + aliases.filter { $0.allSatisfy(\.isLetter) } }
}
