// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "sprig",
    // For TreeKit. The program is built and tested on Linux only.
    platforms: [.macOS(.v13), .iOS(.v16)],
    products: [
        .executable(name: "sprig", targets: ["sprig"]),
        .library(name: "TreeKit", targets: ["TreeKit"]),
    ],
    targets: [
        .target(name: "TreeKit"),

        .module("System/CCurl"),
        .module("System/CICal"),
        .module("System/CSimdJSON", linkerSettings: [.linkedLibrary("simdjson")]),
        // pkg-config would give this folder too, but would also have the library linked.
        .target(name: "CXML", path: "Sources/System/CXML", cSettings: [.unsafeFlags(["-I/usr/include/libxml2"])]),
        .systemLibrary(name: "CGlibcExtras", path: "Sources/System/CGlibcExtras"),
        .systemLibrary(name: "CEditLine", path: "Sources/System/CEditLine", providers: [.apt(["libedit-dev"])]),
        .systemLibrary(name: "CTermPaint", path: "Sources/System/CTermPaint", providers: [.apt(["libtermpaint-dev"])]),
        .systemLibrary(
            name: "CUnicode", path: "Sources/System/CUnicode", providers: [.apt(["libutf8proc-dev", "libpcre2-dev"])]),
        .module("System/Text", uses: ["CGlibcExtras", "CUnicode"]),
        .module("System/Platform", uses: ["CGlibcExtras", "Text"]),

        .module("Model/Outline", uses: ["Text", "TreeKit"], notes: ["Merging/README.md"]),
        .module("Model/Intents", uses: ["Outline", "TreeKit"]),

        .module("Files/Codec", uses: ["CSimdJSON", "Outline", "Platform", "TreeKit"]),
        .module("Files/Storage", uses: ["Codec", "Outline", "Platform"]),

        .module("Exchange/Markup", uses: ["Outline"]),
        .module("Exchange/MinutesImport", uses: ["Markup", "Outline", "TreeKit"], embeds: "labels.tsv"),
        .module(
            "Exchange/Formats", uses: ["CXML", "Codec", "Intents", "Markup", "MinutesImport", "Outline", "TreeKit"]),
        .module("Exchange/Handouts", uses: ["Formats", "Markup", "Outline"]),
        .module("Exchange/Calendars", uses: ["CICal", "Formats", "Handouts", "Markup", "Outline"]),
        .module("Exchange/Sync", uses: ["Codec", "Intents", "Outline", "Platform", "Storage"], notes: ["README.md"]),
        .module(
            "Exchange/TaskLists",
            uses: [
                "CCurl", "CXML", "Calendars", "Formats", "Intents", "Markup", "Outline", "Platform", "Storage", "Sync",
            ]),

        .module("Interface/Session", uses: ["Intents", "Outline", "Rendering", "Storage", "Sync"]),
        .module("Interface/Rendering", uses: ["Codec", "Intents", "Outline", "TreeKit"]),
        .module("Interface/Input", uses: ["CTermPaint"]),
        .module(
            "Interface/Commands",
            uses: [
                "Calendars", "Codec", "Formats", "Handouts", "Input", "Intents", "Markup", "Outline", "Platform",
                "Rendering", "Session", "Storage", "Sync", "TaskLists",
            ], embeds: "sample.json"),
        .module("Interface/FullScreen", uses: ["Formats", "Input", "Intents", "Outline", "Rendering", "TreeKit"]),
        .module("Interface/Terminal", uses: ["CEditLine", "Input", "Platform", "Text"]),

        .executableTarget(
            name: "sprig",
            dependencies: [
                "Commands", "FullScreen", "Input", "Intents", "Outline", "Platform", "Rendering", "Session", "Storage",
                "Terminal",
            ]),

        .executableTarget(name: "FolderBrowser", dependencies: ["TreeKit"], path: "Examples/FolderBrowser"),
        .target(name: "Harness", path: "Tools/Harness"),
        .executableTarget(name: "Benchmark", dependencies: ["TreeKit", "Harness"], path: "Tools/Benchmark"),

        .testTarget(name: "TreeKitTests", dependencies: ["Harness", "TreeKit"]),
        .testTarget(
            name: "ModelTests",
            dependencies: [
                "Calendars", "Codec", "Formats", "Harness", "Intents", "Markup", "MinutesImport", "Outline",
                "Rendering", "Terminal", "TreeKit",
            ]),
        .testTarget(
            name: "CommandTests",
            dependencies: [
                "Codec", "Commands", "Formats", "FullScreen", "Handouts", "Harness", "Input", "Intents", "Markup",
                "Outline", "Rendering", "Storage", "sprig",
            ]),
        .testTarget(
            name: "ProgramTests",
            dependencies: [
                "CGlibcExtras", "Commands", "FolderBrowser", "Harness", "Intents", "Outline", "Storage", "TaskLists",
                "sprig",
            ],
            exclude: ["Fixtures", "Released", "Transcripts"]),
    ],
    cxxLanguageStandard: .cxx17
)

extension Target {
    /// A module in a folder of `Sources`, which may embed a file from `Data`.
    static func module(
        _ folder: String, uses dependencies: [Dependency] = [], embeds file: String? = nil, notes: [String] = [],
        linkerSettings: [LinkerSetting]? = nil
    ) -> Target {
        .target(
            name: String(folder.split(separator: "/")[1]), dependencies: dependencies, path: "Sources/" + folder,
            exclude: notes,
            resources: file.map { [.embedInCode("../../../Data/" + $0)] }, linkerSettings: linkerSettings)
    }
}
