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
        .target(name: "Outline", dependencies: ["TreeKit"]),
        .target(name: "Editor", dependencies: ["Outline"]),
        .target(name: "CSimdJSON", linkerSettings: [.linkedLibrary("simdjson")]),
        .systemLibrary(name: "CGlibcExtras"),
        .target(name: "Codec", dependencies: ["Outline", "CSimdJSON", "CGlibcExtras"]),
        .target(name: "Storage", dependencies: ["Codec", "Editor", "CGlibcExtras"]),
        .target(name: "Formats", dependencies: ["Codec"]),
        .target(name: "Rendering", dependencies: ["Codec", "Editor"]),
        .target(
            name: "Commands", dependencies: ["Storage", "Formats", "Rendering"],
            resources: [.embedInCode("../../Data/sample.json")]),
        .systemLibrary(name: "CEditLine", providers: [.apt(["libedit-dev"])]),
        .systemLibrary(name: "CTermPaint", providers: [.apt(["libtermpaint-dev"])]),
        .target(name: "Terminal", dependencies: ["CEditLine", "CTermPaint"]),
        .target(name: "Outliner", dependencies: ["Commands", "Terminal"]),
        .executableTarget(name: "sprig", dependencies: ["Outliner"]),

        .executableTarget(name: "FolderBrowser", dependencies: ["TreeKit"], path: "Examples/FolderBrowser"),
        .target(name: "Harness", path: "Tools/Harness"),
        .executableTarget(name: "Benchmark", dependencies: ["TreeKit", "Harness"], path: "Tools/Benchmark"),

        .testTarget(name: "TreeKitTests", dependencies: ["TreeKit", "Harness"]),
        .testTarget(name: "ModelTests", dependencies: ["Formats", "Rendering", "Storage", "Terminal", "Harness"]),
        .testTarget(name: "CommandTests", dependencies: ["Commands", "Outliner", "Harness"]),
        .testTarget(
            name: "ProgramTests", dependencies: ["sprig", "FolderBrowser", "Harness"],
            exclude: ["Fixtures", "Released", "Transcripts"]),
    ],
    cxxLanguageStandard: .cxx17
)
