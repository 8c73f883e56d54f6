//! The solver for graphics cards: `sweep.wgsl`, run until nothing changes.

use std::{
    fmt,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::{Arc, OnceLock, mpsc},
    time::{Duration, Instant},
};

use wgpu::{BufferUsages, util::DeviceExt as _};

use super::GpuError;
use crate::{DIRECTIONS, Grid, NO_WAY, Solution};

/// Rounds between two looks at whether it is done, since each look waits for the card.
const ROUNDS_PER_LOOK: usize = 8;
const WORKGROUP_SIDE: usize = 8;
/// Each axis has its entry point in the shader, and the two axes that its lines are spread over.
const SWEEPS: [(&str, [usize; 2]); 3] = [("along_x", [2, 1]), ("along_y", [0, 2]), ("along_z", [0, 1])];
/// On Linux, a machine without any of these has no card, and so is spared loading the drivers.
const CARD_DEVICES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/// A graphics card with the solver's shader loaded.
pub struct Gpu {
    name: String,
    device: wgpu::Device,
    queue: wgpu::Queue,
    sweeps: [wgpu::ComputePipeline; 3],
    /// This is the first error that wgpu reported.
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens a real graphics card.
    pub fn open_card() -> Result<Self, GpuError> {
        if cfg!(target_os = "linux") && !CARD_DEVICES.iter().any(|device| Path::new(device).exists()) {
            return Err(GpuError::Missing);
        }
        without_panic(|| Self::open(false))
    }

    /// Opens a real graphics card, or else a software one such as Mesa's lavapipe.
    pub fn open_any() -> Result<Self, GpuError> {
        without_panic(|| Self::open(true))
    }

    /// Returns the card's name, as its driver gives it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Gives up after `patience`, since a winding way takes a round for each turn.
    pub fn solve(&self, grid: &Grid, patience: Duration) -> Result<Solution, GpuError> {
        let deadline = Instant::now() + patience;
        let outcome = without_panic(|| self.distances(grid, deadline));
        self.check()?;
        Ok(grid.solution(outcome?))
    }

    fn open(accepts_software: bool) -> Result<Self, GpuError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| GpuError::Missing)?;
        let info = adapter.get_info();
        if info.device_type == wgpu::DeviceType::Cpu && !accepts_software {
            return Err(GpuError::Missing);
        }
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).map_err(failed)?;
        let failure = Arc::new(OnceLock::new());
        let first = failure.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(first.set(error.to_string()))));

        let module = device.create_shader_module(wgpu::include_wgsl!("sweep.wgsl"));
        let sweeps = SWEEPS.map(|(entry_point, _)| {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry_point),
                layout: None,
                module: &module,
                entry_point: Some(entry_point),
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                cache: None,
            })
        });
        let gpu = Self { name: info.name, device, queue, sweeps, failure };
        gpu.check().map(|()| gpu)
    }

    fn check(&self) -> Result<(), GpuError> {
        self.failure.get().map_or(Ok(()), |cause| Err(failed(cause)))
    }

    fn distances(&self, grid: &Grid, deadline: Instant) -> Result<Vec<u32>, GpuError> {
        let buffers = self.upload(grid)?;
        let [_, _, distances, changed] = &buffers;
        let entry =
            |(binding, buffer)| wgpu::BindGroupEntry { binding, resource: wgpu::Buffer::as_entire_binding(buffer) };
        let entries: Vec<_> = (0..).zip(&buffers).map(entry).collect();
        let bindings = self.sweeps.each_ref().map(|sweep| {
            let layout = sweep.get_bind_group_layout(0);
            self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &layout,
                entries: &entries,
            })
        });

        let groups = grid.area.size().map(|side| side.div_ceil(WORKGROUP_SIDE) as u32);
        loop {
            let mut commands = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
            for _ in 0..ROUNDS_PER_LOOK {
                commands.clear_buffer(changed, 0, None);
                let mut pass = commands.begin_compute_pass(&wgpu::ComputePassDescriptor::default());
                for ((sweep, binding), (_, [across, along])) in self.sweeps.iter().zip(&bindings).zip(SWEEPS) {
                    pass.set_pipeline(sweep);
                    pass.set_bind_group(0, binding, &[]);
                    pass.dispatch_workgroups(groups[across], groups[along], 1);
                }
            }
            self.queue.submit([commands.finish()]);
            if self.download(changed, deadline)? == [0] {
                return self.download(distances, deadline);
            }
        }
    }

    /// Copies a grid to the card, and returns its buffers in the order of the shader's bindings.
    fn upload(&self, grid: &Grid) -> Result<[wgpu::Buffer; 4], GpuError> {
        let (cells, [width, height, depth], limits) = (grid.area.cells(), grid.area.size(), self.device.limits());
        let most_bytes = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size).min(u32::MAX.into());
        if (cells * DIRECTIONS * size_of::<u16>()) as u64 > most_bytes {
            return Err(GpuError::TooLarge);
        }
        let mut distances = vec![NO_WAY; cells];
        grid.goals.iter().for_each(|&goal| distances[goal as usize] = 0);
        let buffer = |contents: &[u8], usage| {
            self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        };
        let readable = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
        Ok([
            buffer(bytemuck::cast_slice(&[width, height, depth, cells].map(|side| side as u32)), BufferUsages::UNIFORM),
            buffer(bytemuck::cast_slice(&all_ways(grid)), BufferUsages::STORAGE),
            buffer(bytemuck::cast_slice(&distances), readable),
            buffer(&[0; 4], readable | BufferUsages::COPY_DST),
        ])
    }

    fn download(&self, buffer: &wgpu::Buffer, deadline: Instant) -> Result<Vec<u32>, GpuError> {
        let timeout = Some(deadline.checked_duration_since(Instant::now()).ok_or(GpuError::TooSlow)?);
        let copy = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: buffer.size(),
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut commands = self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        commands.copy_buffer_to_buffer(buffer, 0, &copy, 0, buffer.size());
        self.queue.submit([commands.finish()]);
        let (report, reports) = mpsc::channel();
        copy.map_async(wgpu::MapMode::Read, .., move |outcome| _ = report.send(outcome));
        match self.device.poll(wgpu::PollType::Wait { submission_index: None, timeout }) {
            Err(wgpu::PollError::Timeout) => return Err(GpuError::TooSlow),
            outcome => outcome.map_err(failed)?,
        };
        self.check()?;
        reports.try_recv().map_err(failed)?.map_err(failed)?;
        let bytes = copy.get_mapped_range(..).map_err(failed)?;
        Ok(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
    }
}

/// Turns a panic into an error, since wgpu panics on some failures of a driver.
fn without_panic<T>(work: impl FnOnce() -> Result<T, GpuError>) -> Result<T, GpuError> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(failed("wgpu panicked")))
}

/// Joins the costs of every direction, with those that a flat grid leaves out as closed.
fn all_ways(grid: &Grid) -> Vec<u16> {
    let mut all = Vec::with_capacity(DIRECTIONS * grid.area.cells());
    for (count, costs) in (1..).zip(&grid.ways) {
        all.extend_from_slice(costs);
        all.resize(count * grid.area.cells(), 0);
    }
    all
}

fn failed(cause: impl fmt::Display) -> GpuError {
    GpuError::Failed(cause.to_string())
}

#[cfg(test)]
impl Gpu {
    /// As if the card were pulled out.
    pub(crate) fn lose(&self) {
        self.device.destroy();
    }
}
