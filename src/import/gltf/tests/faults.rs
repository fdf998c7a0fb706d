use super::*;

type Fault = (&'static str, fn(&mut Builder));

#[track_caller]
fn assert_all_refused(kind: ErrorKind, faults: &[Fault]) {
    for (cause, spoil) in faults {
        let mut file = Builder::triangle();
        spoil(&mut file);
        assert_refused(file.load(), kind, cause);
    }
}

#[test]
fn indices_into_the_documents_lists_are_checked() {
    let faults: &[Fault] = &[
        ("no accessor 9", |file| file.primitive()["attributes"]["POSITION"] = 9.into()),
        ("no accessor 9", |file| file.primitive()["indices"] = 9.into()),
        ("no accessor 9", |file| file.primitive()["targets"] = json!([{"NORMAL": 9}])),
        ("no buffer view 9", |file| file.json["accessors"][0]["bufferView"] = 9.into()),
        ("no buffer 9", |file| file.json["bufferViews"][0]["buffer"] = 9.into()),
        ("no material 9", |file| file.primitive()["material"] = 9.into()),
        ("no texture 9", |file| file.material(json!({"normalTexture": {"index": 9}}))),
        ("no mesh 9", |file| file.json["nodes"][0]["mesh"] = 9.into()),
        ("no skin 9", |file| file.json["nodes"][0]["skin"] = 9.into()),
        ("no camera 9", |file| file.json["nodes"][0]["camera"] = 9.into()),
        ("no light 9", |file| file.json["nodes"][0]["extensions"] = json!({"KHR_lights_punctual": {"light": 9}})),
        ("no node 9", |file| file.json["nodes"][0]["children"] = json!([9])),
        ("no node 9", |file| file.json["scenes"][0]["nodes"] = json!([9])),
        ("no scene 9", |file| file.json["scene"] = 9.into()),
    ];
    assert_all_refused(ErrorKind::Invalid, faults);
}

#[test]
fn bad_vertex_data_is_refused() {
    let faults: &[Fault] = &[
        ("index 3 is past its 3 vertices", |file| file.indices(&[0, 1, 3])),
        ("indices are F32", |file| file.primitive()["indices"] = file.floats("SCALAR", &[0.0, 1.0, 2.0]).into()),
        ("stride of 4", |file| file.json["bufferViews"][0]["byteStride"] = 4.into()),
        ("48 bytes from offset 0 run past", |file| file.json["accessors"][0]["count"] = 4.into()),
        ("run past", |file| file.json["accessors"][0]["byteOffset"] = u64::MAX.into()),
        ("run past", |file| file.json["bufferViews"][0]["byteLength"] = 40.into()),
        ("its type is Vec2", |file| file.json["accessors"][0]["type"] = "VEC2".into()),
        ("componentType", |file| file.json["accessors"][0]["componentType"] = 5124.into()),
        ("NORMAL has 2 elements", |file| file.attribute("NORMAL", "VEC3", &[1.0; 6])),
        ("not finite", |file| file.attribute("POSITION", "VEC3", &[f32::NAN; 9])),
        ("mode", |file| file.primitive()["mode"] = 7.into()),
        ("sparse index 3", |file| {
            let indices = json!({"bufferView": file.view(&[3]), "componentType": UNSIGNED_BYTE});
            file.json["accessors"][0]["sparse"] = json!({"count": 1, "indices": indices, "values": {"bufferView": 0}});
        }),
    ];
    assert_all_refused(ErrorKind::Invalid, faults);
}

#[test]
fn bad_scenes_are_refused() {
    let faults: &[Fault] = &[
        ("cycle", |file| file.json["nodes"][0]["children"] = json!([0])),
        ("cycle", |file| file.json["nodes"] = json!([{}, {"children": [2]}, {"children": [1]}])),
        ("child of both", |file| file.json["nodes"] = json!([{"children": [1, 2]}, {"children": [2]}, {}])),
        ("not finite", |file| file.json["nodes"][0]["scale"] = json!([1e39, 1, 1])),
        ("neither `uri` nor `bufferView`", |file| file.textured(json!({}))),
        ("cut off", |file| file.textured(json!({"uri": data_uri(&png()[..50])}))),
        ("not a PNG", |file| file.textured(json!({"bufferView": 0}))),
        ("not base64", |file| file.textured(json!({"uri": "data:image/png;base64,!"}))),
        ("model in memory", |file| file.textured(json!({"uri": "other.png"}))),
        ("yfov is 0", |file| {
            file.json["cameras"] = json!([{"type": "perspective", "perspective": {"yfov": 0, "znear": 1}}]);
        }),
        ("range", |file| {
            file.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [{"type": "point", "range": -1}]}});
        }),
        ("uses joint 1, and skin 0 has 1", |file| {
            file.skinned();
            file.json["skins"][0]["joints"] = json!([1]);
        }),
        ("1 inverse bind matrices for 2", |file| {
            file.skinned();
            file.json["skins"][0]["inverseBindMatrices"] = file.floats("MAT4", &[0.0; 16]).into();
        }),
        ("times fall", |file| file.animate("scale", "LINEAR", &[0.0, 2.0, 1.0], 0)),
        ("9 numbers for 2 keys", |file| file.animate("scale", "LINEAR", &[0.0, 1.0], 0)),
    ];
    assert_all_refused(ErrorKind::Invalid, faults);
}

/// An accessor of zeros, which takes no room in the file.
fn huge(file: &mut Builder, kind: &str, count: u64) -> usize {
    file.push("accessors", json!({"type": kind, "componentType": FLOAT, "count": count}))
}

#[test]
fn small_files_that_ask_for_too_much_are_refused() {
    let faults: &[Fault] = &[
        ("its meshes", |file| file.primitive()["attributes"]["POSITION"] = huge(file, "VEC3", u64::MAX).into()),
        ("its meshes", |file| {
            let mut primitive = || json!({"attributes": {"POSITION": huge(file, "VEC3", 999_999)}});
            file.json["meshes"][0]["primitives"] = (0..100).map(|_| primitive()).collect();
        }),
        ("its meshes", |file| {
            file.primitive()["attributes"]["POSITION"] = huge(file, "VEC3", 999_999).into();
            file.primitive()["targets"] = vec![json!({}); 1000].into();
        }),
        ("its animations", |file| {
            let output = huge(file, "VEC3", 1 << 30);
            file.animate("scale", "STEP", &[0.0], output);
        }),
        ("nodes and instances", |file| {
            let attributes = json!({"SCALE": huge(file, "VEC3", 1 << 30)});
            file.json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
        }),
        ("primitives on nodes", |file| {
            file.json["meshes"][0]["primitives"] = vec![file.primitive().clone(); 2001].into();
            file.json["nodes"] = vec![json!({"mesh": 0}); 2000].into();
            file.json["scenes"] = json!([]);
        }),
        ("depth", |file| {
            file.json["nodes"] = (1..=100_000).map(|child| json!({"children": [child]})).chain([json!({})]).collect();
        }),
        ("20000x20000", |file| {
            file.textured(json!({"uri": data_uri(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 20000 +X 20000\n")}))
        }),
        ("its images", |file| {
            let header = data_uri(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16384 +X 16384\n");
            file.textured(json!({"uri": header}));
            file.textured(json!({"uri": header}));
            file.json["materials"][1]["emissiveTexture"] = json!({"index": 0});
        }),
    ];
    assert_all_refused(ErrorKind::Limit, faults);
}

#[test]
fn json_is_bounded_before_it_is_parsed() {
    let load = |text: String| Model::from_bytes("test.gltf", text.as_bytes());
    assert_refused(load(format!(r#"{{"nodes":[{}"#, "{},".repeat(4_000_000))), ErrorKind::Limit, "JSON objects");
    let nested = format!(r#"{{"buffers":[{{"extensions":{{"deep":{}"#, "[".repeat(100_000));
    assert_refused(load(nested), ErrorKind::Invalid, "recursion limit");
}

#[test]
fn bad_containers_are_refused() {
    let load = |bytes: &[u8]| Model::from_bytes("test.glb", bytes);
    let glb = Builder::triangle().glb();
    for length in 0..glb.len() {
        assert_refused(load(&glb[..length]), ErrorKind::Invalid, if length < 4 { "not glTF" } else { "cut off" });
    }
    let with_word = |at: usize, word: u32| [&glb[..at], &word.to_le_bytes(), &glb[at + 4..]].concat();
    assert_refused(load(&with_word(4, 1)), ErrorKind::Unsupported, "version 1");
    assert_refused(load(&with_word(8, 4)), ErrorKind::Invalid, "length of 4 bytes");
    assert_refused(load(&with_word(12, u32::MAX)), ErrorKind::Invalid, "chunk runs past");
    assert_refused(load(br#"{"asset": {"version": "1.0"}}"#), ErrorKind::Unsupported, "glTF 1.0");
    assert_refused(load(b"{}"), ErrorKind::Invalid, "no `asset`");
    assert_refused(load(b"\xFF\xFE{\0}\0"), ErrorKind::Invalid, "UTF-16");
}
