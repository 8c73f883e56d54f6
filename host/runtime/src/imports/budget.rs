//! This interface is linked by hand, in the shape that `bindgen!` expects. It needs the store's fuel, which generated
//! code hands over only with wasmtime's async feature.

use wasmtime::{
    Result, StoreContextMut,
    component::{HasData, Linker},
};

use crate::{compiler::interface, context::Context};

pub trait Host {
    fn fuel_left(&mut self, wasm_fuel_left: u64) -> Result<u64>;
}

pub trait HostWithStore<T> {}

impl<T, D> HostWithStore<T> for D {}

impl Host for &mut Context {
    fn fuel_left(&mut self, wasm_fuel_left: u64) -> Result<u64> {
        self.meter.charge(super::FUEL_PER_STRING)?;
        Ok(self.meter.fuel_left(wasm_fuel_left))
    }
}

pub fn add_to_linker<T: 'static, D: HasData>(linker: &mut Linker<T>, host_of: fn(&mut T) -> D::Data<'_>) -> Result<()>
where
    for<'a> D::Data<'a>: Host,
{
    linker.instance(&interface("budget"))?.func_wrap("fuel-left", move |mut store: StoreContextMut<'_, T>, (): ()| {
        let wasm_fuel_left = store.get_fuel()?;
        Ok((host_of(store.data_mut()).fuel_left(wasm_fuel_left)?,))
    })
}
