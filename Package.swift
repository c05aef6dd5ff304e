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
        .target(name: "Outline", dependencies: ["TreeKit"], resources: [.embedInCode("../../Data/labels.tsv")]),
        .systemLibrary(name: "CGlibcExtras"),
        .target(name: "Platform", dependencies: ["CGlibcExtras"]),
        .target(name: "CSimdJSON", linkerSettings: [.linkedLibrary("simdjson")]),
        .target(name: "Codec", dependencies: ["CSimdJSON", "Outline", "Platform", "TreeKit"]),
        .target(name: "CICal"),
        // pkg-config would give this folder too, but would also have the library linked.
        .target(name: "CXML", cSettings: [.unsafeFlags(["-I/usr/include/libxml2"])]),
        .target(name: "Formats", dependencies: ["CICal", "CXML", "Codec", "Outline", "TreeKit"]),
        .target(name: "Intents", dependencies: ["Formats", "Outline", "TreeKit"]),
        .target(name: "Storage", dependencies: ["Codec", "Intents", "Outline", "Platform"]),
        .target(name: "Rendering", dependencies: ["Codec", "Intents", "Outline", "TreeKit"]),
        .target(
            name: "Commands",
            dependencies: ["Codec", "Formats", "Input", "Intents", "Outline", "Platform", "Rendering", "Storage"],
            resources: [.embedInCode("../../Data/sample.json")]),
        .systemLibrary(name: "CTermPaint", providers: [.apt(["libtermpaint-dev"])]),
        .target(name: "Input", dependencies: ["CTermPaint"]),
        .target(name: "FullScreen", dependencies: ["Formats", "Input", "Intents", "Outline", "Rendering", "TreeKit"]),
        .systemLibrary(name: "CEditLine", providers: [.apt(["libedit-dev"])]),
        .target(name: "Terminal", dependencies: ["CEditLine", "Input"]),
        .executableTarget(
            name: "sprig",
            dependencies: [
                "Commands", "Formats", "FullScreen", "Input", "Intents", "Outline", "Rendering", "Storage", "Terminal",
            ]),

        .executableTarget(name: "FolderBrowser", dependencies: ["TreeKit"], path: "Examples/FolderBrowser"),
        .target(name: "Harness", path: "Tools/Harness"),
        .executableTarget(name: "Benchmark", dependencies: ["TreeKit", "Harness"], path: "Tools/Benchmark"),

        .testTarget(name: "TreeKitTests", dependencies: ["TreeKit", "Harness"]),
        .testTarget(
            name: "ModelTests",
            dependencies: [
                "Codec", "Formats", "Harness", "Intents", "Outline", "Rendering", "Storage", "Terminal", "TreeKit",
            ]),
        .testTarget(
            name: "CommandTests",
            dependencies: [
                "sprig", "Codec", "Commands", "Formats", "FullScreen", "Harness", "Input", "Intents", "Outline",
                "Rendering", "Storage",
            ]),
        .testTarget(
            name: "ProgramTests",
            dependencies: ["sprig", "CGlibcExtras", "FolderBrowser", "Harness", "Intents", "Outline", "Storage"],
            exclude: ["Fixtures", "Released", "Transcripts"]),
    ],
    cxxLanguageStandard: .cxx17
)
