//! Links shaderc where the system's shared library is incomplete.

use std::{env, path::Path};

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    link_system_shaderc();
}

/// Debian's `libshaderc.so` lacks its glslang and SPIRV-Tools symbols; the static archives have them.
fn link_system_shaderc() {
    const ARCHIVES: [&str; 9] = [
        "shaderc_combined",
        "glslang",
        "MachineIndependent",
        "GenericCodeGen",
        "OSDependent",
        "OGLCompiler",
        "SPIRV",
        "SPIRV-Tools-opt",
        "SPIRV-Tools",
    ];
    let architecture = env::var("CARGO_CFG_TARGET_ARCH").unwrap_or_default();
    let folder = format!("/usr/lib/{architecture}-linux-gnu");
    let present = |name: &&str| Path::new(&format!("{folder}/lib{name}.a")).exists();
    let chosen_by_user = ["SHADERC_LIB_DIR", "VULKAN_SDK"]
        .iter()
        .any(|name| env::var_os(name).is_some());
    let for_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux");
    if for_linux && !chosen_by_user && present(&ARCHIVES[0]) {
        println!("cargo:rustc-link-search=native={folder}");
        // Newer glslang releases have merged some of the archives.
        for name in ARCHIVES.into_iter().filter(present) {
            println!("cargo:rustc-link-lib=static={name}");
        }
    }
}
