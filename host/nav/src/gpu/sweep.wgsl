// Each invocation owns one line of cells along an axis, and carries distances along it and back. Lines of one axis
// share no cell, so there are no races. Once a round over all three axes changes nothing, the distances are the least.

const NO_WAY = 0xffffffffu;

struct Shape {
    // Cells along x, y and z.
    size: vec3<u32>,
    cells: u32,
}

@group(0) @binding(0) var<uniform> shape: Shape;
// The six directions one after the other, with two 16-bit costs in a word.
@group(0) @binding(1) var<storage, read> costs: array<u32>;
@group(0) @binding(2) var<storage, read_write> distances: array<u32>;
@group(0) @binding(3) var<storage, read_write> changed: atomic<u32>;

@compute @workgroup_size(8, 8)
fn along_x(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < shape.size.z && id.y < shape.size.y {
        sweep(0u, (id.y * shape.size.z + id.x) * shape.size.x, 1u);
    }
}

@compute @workgroup_size(8, 8)
fn along_y(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < shape.size.x && id.y < shape.size.z {
        sweep(1u, id.y * shape.size.x + id.x, shape.size.x * shape.size.z);
    }
}

@compute @workgroup_size(8, 8)
fn along_z(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < shape.size.x && id.y < shape.size.y {
        sweep(2u, id.y * shape.size.z * shape.size.x + id.x, shape.size.x);
    }
}

fn sweep(axis: u32, first: u32, stride: u32) {
    let steps = shape.size[axis] - 1u;
    let forth = carry(2u * axis, first, stride, steps);
    let back = carry(2u * axis + 1u, first + steps * stride, 0u - stride, steps);
    if forth || back {
        atomicStore(&changed, 1u);
    }
}

// Offers each cell the step in `direction`, which leads to the cell before it. True if any took it.
fn carry(direction: u32, first: u32, stride: u32, steps: u32) -> bool {
    var cell = first;
    var before = distances[cell];
    var any_took_it = false;
    for (var taken = 0u; taken < steps; taken++) {
        cell += stride;
        let place = direction * shape.cells + cell;
        let cost = (costs[place / 2u] >> (place % 2u * 16u)) & 0xffffu;
        var known = distances[cell];
        if cost != 0u && before < NO_WAY - cost && before + cost < known {
            known = before + cost;
            distances[cell] = known;
            any_took_it = true;
        }
        before = known;
    }
    return any_took_it;
}
