//! A scene as the GPU holds it, kept in step with its snapshots. All views share it.

pub(super) mod assets;
pub(super) mod batches;
pub(super) mod customs;
pub(super) mod instances;
pub(super) mod lights;
pub(super) mod materials;
pub(super) mod meshes;
pub(super) mod sky;

use super::shaders::Shaders;
use crate::{
    Result, Snapshot,
    gpu::{
        descriptors::Descriptor,
        image::{GEOMETRY_FORMAT, Image},
    },
    passes::{Setup, skinning::Skinning},
    scene::{
        snapshot::Revision,
        texture::{Filter, Sampling, Wrap},
    },
};
use ash::vk;
use assets::Assets;
use batches::Batches;
use customs::Customs;
use glam::UVec2;
use instances::Instances;
use lights::Lights;
use sky::Sky;
use std::sync::Arc;

pub(super) struct Resident {
    scene: Arc<()>,
    /// The scene's structure and the custom materials that the batches were made for.
    built_for: Option<(Revision, u64)>,
    pub(super) fixtures: Fixtures,
    pub(super) customs: Customs,
    pub(super) batches: Batches,
    pub(super) instances: Instances,
    pub(super) lights: Lights,
    pub(super) sky: Sky,
    pub(super) skinning: Skinning,
}

/// The passes' own samplers, and what stands in for images that a frame does without.
pub(super) struct Fixtures {
    white: Image,
    zero_bits: Image,
    pub(super) nearest: vk::Sampler,
    /// Linear. It wraps across and clamps up and down, as a panorama needs.
    pub(super) linear: vk::Sampler,
}

impl Resident {
    pub(super) fn new(setup: &mut Setup<'_>, assets: &mut Assets, snapshot: &Snapshot) -> Result<Self> {
        let uploads = &mut *setup.uploads;
        let sampling =
            |filter, wrap| Sampling { wrap: [wrap, Wrap::Clamp], magnify: filter, minify: filter, mipmaps: None };
        let fixtures = Fixtures {
            white: uploads.texture("white", vk::Format::R8G8B8A8_UNORM, UVec2::ONE, &[255; 4], false)?,
            zero_bits: uploads.texture("no occlusion", GEOMETRY_FORMAT, UVec2::ONE, &[0; 8], false)?,
            nearest: assets.sampler(&uploads.gpu, sampling(Filter::Nearest, Wrap::Clamp))?,
            linear: assets.sampler(&uploads.gpu, sampling(Filter::Linear, Wrap::Repeat))?,
        };
        Ok(Self {
            scene: snapshot.scene.clone(),
            built_for: None,
            fixtures,
            customs: Customs::default(),
            batches: Batches::default(),
            instances: Instances::new(&uploads.gpu)?,
            lights: Lights::default(),
            sky: Sky::default(),
            skinning: Skinning::default(),
        })
    }

    pub(super) fn shows(&self, snapshot: &Snapshot) -> bool {
        Arc::ptr_eq(&self.scene, &snapshot.scene)
    }

    /// Uploads what differs from the last snapshot.
    pub(super) fn update(
        &mut self,
        setup: &mut Setup<'_>,
        assets: &mut Assets,
        shaders: &Shaders,
        snapshot: &Snapshot,
    ) -> Result<()> {
        self.customs.update(setup, assets, &self.fixtures, shaders)?;
        let structure = Some((snapshot.structure_revision, shaders.materials_revision));
        let restructured = std::mem::replace(&mut self.built_for, structure) != structure;
        if restructured {
            self.batches.rebuild(setup, assets, &self.fixtures, shaders, snapshot)?;
            assets.free_unused();
        }
        self.skinning.start_frame();
        self.instances.update(setup.uploads, &self.batches, snapshot, restructured)?;
        self.batches.pose(setup, &mut self.skinning, snapshot)?;
        self.lights.update(setup.uploads, snapshot)?;
        self.sky.update(setup.uploads, snapshot.globals.environment.as_ref())
    }
}

impl Fixtures {
    /// For a `sampler2D`.
    pub(super) fn or_white(&self, image: Option<&Image>, sampler: vk::Sampler) -> Descriptor {
        Descriptor::sampled(image.unwrap_or(&self.white), sampler)
    }

    /// For a `usampler2D`.
    pub(super) fn or_zero_bits(&self, image: Option<&Image>) -> Descriptor {
        Descriptor::sampled(image.unwrap_or(&self.zero_bits), self.nearest)
    }
}

/// Tells shared things apart. Whoever keeps an address also keeps a clone, so that it is not reused.
fn address<T>(shared: &Arc<T>) -> usize {
    Arc::as_ptr(shared).addr()
}
