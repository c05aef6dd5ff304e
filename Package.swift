// swift-tools-version: 6.0
import PackageDescription

let package: Package = Package(
    name: "sprig",
    platforms: [.macOS(.v13), .iOS(.v16)],
    products: [
        .library(name: "TreeKit", targets: ["TreeKit"])
    ],
    targets: [
        .target(name: "TreeKit"),
        .target(name: "Outline", dependencies: ["TreeKit"]),
        .target(name: "Storage", dependencies: ["Outline"]),
        .target(name: "Formats", dependencies: ["Outline"]),
    ]
)
