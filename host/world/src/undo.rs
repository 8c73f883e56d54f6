//! What takes a store's changes back when a plugin's call fails.

type Step<Store> = Box<dyn FnOnce(&mut Store) + Send + Sync>;

/// The steps that undo the changes of the open transaction. Outside of a transaction it keeps nothing.
pub(crate) struct UndoLog<Store>(Option<Vec<Step<Store>>>);

impl<Store> Default for UndoLog<Store> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Store> UndoLog<Store> {
    #[inline]
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub fn push(&mut self, step: impl FnOnce(&mut Store) + Send + Sync + 'static) {
        if let Some(steps) = &mut self.0 {
            steps.push(Box::new(step));
        }
    }
}

/// A store that keeps the undo of its own changes. A step touches no other store, so stores roll back in any order.
pub(crate) trait Undoable: Sized {
    fn undo_log(&mut self) -> &mut UndoLog<Self>;

    fn begin(&mut self) {
        self.undo_log().0 = Some(Vec::new());
    }

    fn commit(&mut self) {
        self.undo_log().0 = None;
    }

    fn roll_back(&mut self) {
        let steps = self.undo_log().0.take().unwrap_or_default();
        steps.into_iter().rev().for_each(|step| step(self));
    }
}
