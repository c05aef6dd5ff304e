import Harness
import Testing

/// How the REPL shares the terminal's bytes between its own keys and libedit's.
@Suite struct KeyReadingTests {
    private static let keyMaps: [String] = ["", "bind -v\n"]

    private func sandbox(editrc: String, outline: String = "a\n") throws -> Sandbox {
        let sandbox = try Sandbox(outline: outline)
        try sandbox.write(editrc, to: ".editrc")
        return sandbox
    }

    @Test(arguments: keyMaps) func noUnfinishedKeyHidesAPasteOrControlC(editrc: String) throws {
        let sandbox = try sandbox(editrc: editrc)
        let terminal = try sandbox.repl()
        for start in ["", "\u{1B}", "\u{1B}\u{1B}", "[", "O", "[1;"].map({ Keys.escape + $0 }) {
            terminal.send(start + Keys.paste("delete 1\nadd never\n"))
            try terminal.prompt(endingIn: "? ")
            try terminal.enter("")
            terminal.send("add never" + start + Keys.interrupt)
            try terminal.prompt()
        }
        try terminal.enter("add b")
        #expect(try sandbox.shape() == "a,b")
    }

    @Test func theStartOfAControlStringSwallowsNoKeys() throws {
        let sandbox = try sandbox(editrc: "bind \"\\eP\" ed-move-to-beg\nbind \"\\e[8$\" ed-move-to-end\n")
        try sandbox.repl().enter("b\u{1B}]c\u{1B}[7$d\u{1B}Padd \u{1B}[8$e")
        #expect(try sandbox.shape() == "a,bcde")
    }

    @Test(arguments: zip(keyMaps, ["b", "0w"])) func escCountsAfterAPause(editrc: String, wordBack: String) throws {
        let sandbox = try sandbox(editrc: editrc)
        let terminal = try sandbox.repl()
        terminal.send("add two" + Keys.escape)
        try terminal.settle()
        // In vi, the Esc moves the cursor with no other key.
        if !editrc.isEmpty { try terminal.expect("\u{1B}[1D") }
        try terminal.enter(wordBack + (editrc.isEmpty ? "" : "i") + "one ")
        #expect(try sandbox.shape() == "a,one two")
    }

    @Test(arguments: ["[1;3A", "\u{1B}[A", "\u{1B}OA"]) func altUpHasThreeSpellings(rest: String) throws {
        let sandbox = try sandbox(editrc: "", outline: "a\nb\n")
        let terminal = try sandbox.repl()
        try terminal.enter("go 2")
        terminal.send(Keys.escape + rest)
        #expect(try terminal.prompt().contains("moved 2") && sandbox.shape() == "b,a")
    }

    @Test func badBytesAreSkippedWhenTypedAndMarkedWhenPasted() throws {
        let sandbox = try sandbox(editrc: "")
        let terminal = try sandbox.repl()
        let bad: [UInt8] = [0x62, 0x90, 0x63, 0xE9, 0x64]
        terminal.send(bytes: Array("add ".utf8) + bad + Array(" \u{1B}[200~".utf8) + bad)
        try terminal.enter("\u{1B}[201~")
        #expect(try sandbox.shape() == "a,bcd b\u{FFFD}c\u{FFFD}d")
    }

    @Test func whatIsTypedAheadReachesTheNextReader() throws {
        let sandbox = try sandbox(editrc: "")
        let terminal = try sandbox.repl()
        terminal.send("add b\r" + Keys.paste("add c\nadd d\n") + "r\radd e\r")
        try terminal.expect("added 5")
        #expect(try sandbox.shape() == "a,b,c,d,e")
    }

    @Test func aJoinedEmojiTakesTwoCells() throws {
        let terminal = try sandbox(editrc: "").repl()
        terminal.send("👨‍👩‍👧x")
        try terminal.expect("x")
        terminal.send("\u{1}")
        #expect(try terminal.expect("D").hasSuffix("\u{1B}[3D"))
    }
}
