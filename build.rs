//! Compiles the passes' shaders, derives the Rust side of the GLSL structs, and links shaderc.

#[path = "src/block/derive.rs"]
mod derive;

use std::{
    env,
    error::Error,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The headers whose structs the CPU fills.
const SHARED_STRUCTS: [&str; 3] = ["ashlight/block.glsl", "ashlight/view.glsl", "passes/material.glsl"];

fn main() {
    for input in ["build.rs", "src/block/derive.rs", "glsl"] {
        println!("cargo:rerun-if-changed={input}");
    }
    link_system_shaderc();
    if let Err(error) = generate() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

fn generate() -> Outcome {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (mut files, mut constants, mut structs) = (String::new(), String::new(), String::new());
    for name in glsl_files()? {
        let text = fs::read_to_string(Path::new("glsl").join(&name))?;
        writeln!(files, r#"({name:?}, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/glsl/{name}"))),"#)?;
        constants += &derive::rust_constants(&text);
        if SHARED_STRUCTS.contains(&name.as_str()) {
            structs += &derive::rust_structs(&text).map_err(|error| format!("glsl/{name}: {error}"))?;
        }
        if let Some(pass) = name.strip_prefix("passes/").filter(|pass| !pass.ends_with(".glsl")) {
            compile(&name, &out.join(format!("{pass}.spv")))?;
        }
    }
    fs::write(out.join("glsl_files.rs"), format!("&[\n{files}]"))?;
    fs::write(out.join("glsl_types.rs"), constants + &structs)?;
    fs::write(out.join("block_fields.rs"), derive::field_table(&fs::read_to_string("glsl/ashlight/block.glsl")?)?)?;
    Ok(())
}

/// Every shader and header, as `folder/file`.
fn glsl_files() -> Outcome<Vec<String>> {
    let mut names = Vec::new();
    for folder in ["ashlight", "materials", "passes", "presets"] {
        for entry in fs::read_dir(Path::new("glsl").join(folder)).into_iter().flatten() {
            let file = entry?.file_name().to_string_lossy().into_owned();
            if [".glsl", ".vert", ".frag", ".comp"].iter().any(|ending| file.ends_with(ending)) {
                names.push(format!("{folder}/{file}"));
            }
        }
    }
    names.sort();
    Ok(names)
}

/// A build script cannot link shaderc for itself, so it runs shaderc's own front end. Drivers
/// optimise anyway, and unoptimised SPIR-V keeps its names for RenderDoc.
fn compile(name: &str, spirv: &Path) -> Outcome {
    if env::var_os("DOCS_RS").is_some() {
        return Ok(fs::write(spirv, [])?);
    }
    let result = Command::new("glslc")
        .args(["--target-env=vulkan1.2", "-Iglsl", &format!("glsl/{name}"), "-o"])
        .arg(spirv)
        .output()
        .map_err(|error| format!("cannot run glslc ({error}): install the `glslc` package or the Vulkan SDK"))?;
    if result.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&result.stderr).into()) }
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
    let chosen_by_user = ["SHADERC_LIB_DIR", "VULKAN_SDK"].iter().any(|name| env::var_os(name).is_some());
    let for_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux");
    if for_linux && !chosen_by_user && present(&ARCHIVES[0]) {
        println!("cargo:rustc-link-search=native={folder}");
        // Newer glslang releases have merged some of the archives.
        for name in ARCHIVES.into_iter().filter(present) {
            println!("cargo:rustc-link-lib=static={name}");
        }
    }
}
