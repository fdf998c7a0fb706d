//! One view, from frame to frame: what it prepares, and the list of its passes.

mod block;
mod camera_draws;
mod draw_list;
mod header;
mod plan;
mod shadow_draws;
mod shadows;
mod turn;

use super::{resident::Resident, settings::Settings, shaders::Shaders, statistics::Statistics, view::View};
use crate::{
    Result, Snapshot,
    gpu::{commands::Commands, context::Gpu, descriptors::Layouts, timer::PassTimer},
    passes::{
        Pass, Setup,
        gbuffer::{self, Decoder},
        images::ViewImages,
        light_culling::Bins,
    },
    scene::viewpoint::Viewpoint,
    shadow::ranking::Ranking,
};
use block::ViewBlock;
use camera_draws::CameraDraws;
use draw_list::DrawList;
use glam::UVec2;
use header::Header;
use plan::Plan;
use shadows::ViewShadows;
use turn::{Feedback, Turn};

/// The most labels that [`Viewing::record`] times.
pub(super) const PASSES_PER_VIEW: usize = 8;

/// All that a view's frame depends on.
pub(super) struct Inputs<'a, 'v> {
    pub(super) snapshot: &'a Snapshot,
    pub(super) resident: &'a Resident,
    pub(super) shaders: &'a Shaders,
    pub(super) settings: &'a Settings,
    pub(super) view: &'a View<'v>,
}

pub(super) struct Viewing {
    pub(super) images: ViewImages,
    block: ViewBlock,
    bins: Bins,
    ranking: Ranking,
    shadows: ViewShadows,
    draws: CameraDraws,
    draw_list: DrawList,
    feedback: Feedback,
    /// One for each frame in flight.
    turns: Vec<Turn>,
    /// Of the frame that was last prepared.
    plan: Option<Plan>,
}

impl Viewing {
    pub(super) fn new(setup: &mut Setup<'_>, size: UVec2) -> Result<Self> {
        let images = ViewImages::new(setup.uploads, size)?;
        let gpu = &setup.uploads.gpu;
        Ok(Self {
            images,
            block: ViewBlock::new(gpu)?,
            bins: Bins::new(gpu)?,
            ranking: Ranking::default(),
            shadows: ViewShadows::default(),
            draws: CameraDraws::default(),
            draw_list: DrawList::new(gpu)?,
            feedback: Feedback::new(gpu)?,
            turns: (0..gpu.frames_in_flight).map(|_| Turn::new(gpu, setup.layouts)).collect::<Result<_>>()?,
            plan: None,
        })
    }

    pub(super) fn prepare(
        &mut self,
        setup: &mut Setup<'_>,
        inputs: &Inputs<'_, '_>,
        statistics: &mut Statistics,
    ) -> Result<()> {
        let viewpoint = &Viewpoint::new(&inputs.view.camera, inputs.view.target.size());
        let mut header = match inputs.view.lighting {
            Some(block) => {
                self.ranking.clear();
                Header::of_host(block, inputs)?
            }
            None => {
                let budget = inputs.settings.shadows.max_casters as usize;
                self.ranking.update(inputs.snapshot, viewpoint, inputs.resident.instances.bounds, budget);
                Header::of_scene(inputs, &self.ranking)
            }
        };
        self.shadows.plan(inputs, viewpoint, &self.ranking, &mut header);

        self.draw_list.start_frame();
        self.draws.prepare(setup, inputs, viewpoint, header.features, &mut self.draw_list)?;
        self.shadows.prepare(setup, inputs, &mut self.draw_list)?;
        self.draw_list.upload(setup.uploads)?;

        let moved = self.block.upload(setup.uploads, inputs, &header, &self.ranking, self.shadows.caster_slots())?;
        let plan = Plan::new(setup, inputs, viewpoint, &header, moved, self.draws.blended_depths, &mut self.bins)?;
        self.block.upload_view(setup.uploads, &plan.view)?;
        self.images.prepare(setup.uploads, viewpoint.size, plan.images)?;
        self.plan = Some(plan);
        self.write_sets(&setup.uploads.gpu, inputs.resident, header.fixed_exposure());

        statistics.lights_visible +=
            if inputs.view.lighting.is_some() { header.block.light_count } else { self.ranking.visible };
        statistics.lights_shadowed += self.ranking.casters.len() as u32;
        statistics.lights_past_budget += self.ranking.past_budget;
        statistics.shadow_views_drawn += self.shadows.maps_drawn();
        for draw in self.draws.all().chain(self.shadows.draws()) {
            statistics.draw_calls += 1;
            statistics.triangles += u64::from(draw.mesh.index_count / 3) * u64::from(draw.instance_count);
        }
        Ok(())
    }

    /// The passes of a view, in order.
    pub(super) fn record(
        &self,
        commands: &Commands<'_>,
        timer: &mut PassTimer,
        layouts: &Layouts,
        decoder: Option<&Decoder>,
        snapshot: &Snapshot,
        view: &mut View<'_>,
    ) {
        let Some(plan) = &self.plan else { return };
        let turn = &self.turns[commands.gpu.current_slot()];
        let pass = &Pass {
            commands,
            layouts,
            images: &self.images,
            view_set: turn.view_set.handle,
            work_set: turn.work_set.handle,
        };
        let early = &Pass { view_set: turn.early_set.handle, ..*pass };
        let (hooks, draws) = (&mut view.hooks, &self.draws);

        timer.pass(commands, "gbuffer", || {
            self.feedback.clear(commands);
            plan.light_poses.iter().for_each(|poses| poses.record(early));
            gbuffer::record(early, &draws.gbuffer, decoder.zip(view.host_gbuffer), hooks.as_deref_mut());
        });
        if plan.culls_lights {
            timer.pass(commands, "light-culling", || {
                plan.light_culling.iter().for_each(|culling| culling.record(pass, &self.bins))
            });
        }
        timer.pass(commands, "shadow-cascades", || self.shadows.record_cascades(early, snapshot, hooks.as_deref_mut()));
        timer.pass(commands, "shadow-positional", || {
            self.shadows.record_positional(early, snapshot, hooks.as_deref_mut())
        });
        if plan.occlusion.has_ambient() {
            timer.pass(commands, "ambient-occlusion", || plan.occlusion.record_ambient(pass));
        }
        if plan.occlusion.has_contact() {
            timer.pass(commands, "contact-shadows", || plan.occlusion.record_contact(pass));
        }
        timer.pass(commands, "lighting", || {
            plan.metering.iter().for_each(|metering| metering.record(pass));
            plan.lighting.record(pass, &draws.opaque, &draws.blended, hooks.as_deref_mut());
        });
        timer.pass(commands, "tonemap", || {
            plan.tonemap.record(pass);
            self.feedback.copy_out(commands, turn);
        });
    }

    /// `frame` has finished.
    pub(super) fn read_feedback(&mut self, gpu: &Gpu, frame: u64, statistics: &mut Statistics) {
        if let Some(report) = self.turns[gpu.slot_of(frame)].report(frame) {
            self.bins.entries_wanted = report.bin_entries_wanted;
            statistics.loop_budget_exhausted |= report.loop_budget_exhausted != 0;
            statistics.exposure = report.exposure;
        }
    }
}
