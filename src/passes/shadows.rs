//! `shadow-cascades` and `shadow-positional`: carry out the cache's plan for one atlas.

use super::{
    MeshKind, Pass,
    hooks::{Hooks, ShadowView},
};
use crate::{
    Result, Snapshot,
    block::glsl,
    gpu::{
        commands::Attachment,
        descriptors::Layouts,
        draw::{self, Draw},
        image::{self, DEPTH_FORMAT, Image},
        pipeline::{Depth, PipelineSpec, Raster, Vertices, shader},
        upload::Uploads,
    },
    shadow::{
        cache::{Cache, MapDraw},
        map::MapOwner,
    },
};
use ash::vk::{ImageLayout as Layout, ImageUsageFlags as Usage};
use glam::UVec2;
use std::{fmt, ops::Range};

/// `moved` says that a material's vertex function runs.
pub(crate) fn pipeline(layouts: &Layouts, mesh: MeshKind, moved: bool) -> PipelineSpec {
    let cut_out = mesh.uses & (glsl::USES_ALPHA_TEST | glsl::USES_BLENDING) != 0;
    let (shader, vertices) = if cut_out || moved {
        (shader!("shadow.vert"), Vertices::Whole)
    } else {
        (shader!("shadow_solid.vert"), Vertices::Positions)
    };
    let fragment = cut_out.then(|| shader!("shadow.frag"));
    let raster =
        Raster { fragment, vertices, topology: mesh.topology, colors: [None; 2], depth: Depth::Write, blended: false };
    let variant = if cut_out { mesh.uses & (glsl::USES_EXTRAS | 1 << glsl::BASE_COLOR_SLOT) } else { 0 };
    PipelineSpec { features: 0, variant, layout: *layouts.mesh, shader, raster: Some(raster) }
}

/// An atlas, and what this frame draws into it.
#[derive(Default)]
pub(crate) struct ShadowAtlas {
    pub(crate) image: Option<Image>,
    /// What moving casters have been drawn over.
    still_copies: Option<Image>,
    /// One for each of the plan's still draws, then one for each moving draw.
    pub(crate) pieces: Vec<PieceCasters>,
    pub(crate) draws: Vec<Draw>,
    pub(crate) host_casters: Vec<u32>,
}

/// The runs of [`ShadowAtlas`]'s lists that belong to one piece of a map.
pub(crate) struct PieceCasters {
    pub(crate) draws: Range<usize>,
    pub(crate) host_casters: Range<usize>,
}

impl ShadowAtlas {
    /// Fits the images to the plan, and empties the lists.
    pub(crate) fn prepare(&mut self, uploads: &mut Uploads, name: &str, size: UVec2, cache: &Cache) -> Result<()> {
        let copies_size = UVec2::splat(cache.copies_side());
        self.image.take_if(|image| image.size != size);
        self.still_copies.take_if(|image| image.size != copies_size);
        if self.image.is_none() && size != UVec2::ZERO {
            self.image = Some(uploads.target(name, DEPTH_FORMAT, size, Usage::DEPTH_STENCIL_ATTACHMENT)?);
        }
        if self.still_copies.is_none() && !cache.plan.saves.is_empty() {
            let name = format!("{name}: still copies");
            self.still_copies =
                Some(uploads.target(&name, DEPTH_FORMAT, copies_size, Usage::DEPTH_STENCIL_ATTACHMENT)?);
        }
        self.pieces.clear();
        self.draws.clear();
        self.host_casters.clear();
        Ok(())
    }

    pub(crate) fn record(
        &self,
        pass: &Pass<'_>,
        cache: &Cache,
        snapshot: &Snapshot,
        mut hooks: Option<&mut (dyn Hooks + '_)>,
    ) {
        let (Some(atlas), plan, commands) = (&self.image, &cache.plan, pass.commands) else { return };
        let (still_pieces, moving_pieces) = self.pieces.split_at(plan.still_draws.len());
        let mut draw_maps = |maps: &[MapDraw], pieces: &[PieceCasters], clear: bool| {
            if maps.is_empty() {
                return;
            }
            commands.render(image::rect(UVec2::ZERO, atlas.size), &[], Some(Attachment::loaded(atlas)), || {
                for (map, casters) in maps.iter().zip(pieces) {
                    let label = MapLabel { owner: map.owner, snapshot };
                    commands.labelled(label, || self.draw_piece(pass, map, casters, clear, hooks.as_deref_mut()));
                }
            });
        };
        let (read, written) = (Layout::TRANSFER_SRC_OPTIMAL, Layout::TRANSFER_DST_OPTIMAL);

        if let Some(copies) = self.still_copies.as_ref().filter(|_| !plan.restores.is_empty()) {
            commands.with_layouts(&[(copies, read), (atlas, written)], || {
                commands.copy_texels(
                    copies,
                    atlas,
                    plan.restores.iter().map(|copy| (copy.in_copies, copy.in_atlas, copy.size)),
                );
            });
        }
        draw_maps(&plan.still_draws, still_pieces, true);
        if let Some(copies) = self.still_copies.as_ref().filter(|_| !plan.saves.is_empty()) {
            commands.with_layouts(&[(atlas, read), (copies, written)], || {
                commands.copy_texels(
                    atlas,
                    copies,
                    plan.saves.iter().map(|copy| (copy.in_atlas, copy.in_copies, copy.size)),
                );
            });
        }
        draw_maps(&plan.moving_draws, moving_pieces, false);
    }

    fn draw_piece(
        &self,
        pass: &Pass<'_>,
        draw: &MapDraw,
        casters: &PieceCasters,
        clear: bool,
        hooks: Option<&mut (dyn Hooks + '_)>,
    ) {
        let MapDraw { owner, map, piece } = draw;
        let area = image::rect(piece.atlas_corner(), piece.in_map.size());
        pass.commands.set_viewport(piece.viewport_corner.as_vec2(), UVec2::splat(map.side), area);
        if clear {
            pass.commands.clear_depth(area);
        }
        let clip = map.clip_from_relative;
        pass.commands.push(
            *pass.layouts.mesh,
            &[clip.x_axis, clip.y_axis, clip.z_axis, clip.w_axis, map.origin.extend(map.side as f32)],
        );
        pass.draw_meshes(&self.draws[casters.draws.clone()]);

        let Some(hooks) = hooks else { return };
        let view = ShadowView {
            clip_from_relative: clip,
            origin: map.origin,
            front_face: draw::front_face(owner.is_mirrored()),
        };
        for &caster in &self.host_casters[casters.host_casters.clone()] {
            hooks.shadow(&pass.for_hook(), &view, caster as usize);
        }
    }
}

/// Names a map after its light.
struct MapLabel<'a> {
    owner: MapOwner,
    snapshot: &'a Snapshot,
}

impl fmt::Display for MapLabel<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.owner {
            MapOwner::Cascade(index) => write!(out, "sun cascade {index}"),
            MapOwner::Light { index, face } => {
                match &self.snapshot.light_names[index as usize] {
                    // Thirty characters of any script fit a label.
                    Some(name) => write!(out, "{name:.30}")?,
                    None => write!(out, "light {index}")?,
                }
                face.map_or(Ok(()), |face| write!(out, " {}", ["+X", "-X", "+Y", "-Y", "+Z", "-Z"][face as usize]))
            }
        }
    }
}
