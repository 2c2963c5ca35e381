//! For `#[serde(with)]` on an `Arc`: a value is written once, and those who shared it share it again when it is read.

use super::STATE;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::any::TypeId;
use std::sync::Arc;

/// Values are numbered in the order in which they end, so none can hold itself.
#[derive(Serialize, Deserialize)]
enum Stored<T> {
    New(T),
    Earlier(u32),
}

pub fn serialize<T: Serialize + ?Sized + 'static, S: Serializer>(
    value: &Arc<T>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let key = (TypeId::of::<T>(), Arc::as_ptr(value).addr());
    if let Some(number) = STATE.with_borrow(|state| state.written.get(&key).copied()) {
        return Stored::<&T>::Earlier(number).serialize(serializer);
    }
    let done = Stored::New(&**value).serialize(serializer);
    STATE.with_borrow_mut(|state| state.written.insert(key, state.written.len() as u32));
    done
}

pub fn deserialize<'de, T: ?Sized + 'static, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<T>, D::Error>
where
    Box<T>: Deserialize<'de>,
{
    let stored = Stored::<Box<T>>::deserialize(deserializer)?;
    let value = STATE.with_borrow_mut(|state| match stored {
        Stored::Earlier(number) => state.read.get(number as usize)?.downcast_ref::<Arc<T>>().cloned(),
        Stored::New(value) => {
            let value = Arc::<T>::from(value);
            state.read.push(Box::new(Arc::clone(&value)));
            Some(value)
        }
    });
    value.ok_or_else(|| de::Error::custom("not an earlier value"))
}

/// The same for an `Option<Arc<T>>`.
pub mod optional {
    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
    struct Present<T: 'static>(#[serde(with = "super")] Arc<T>);

    pub fn serialize<T: Serialize + 'static, S: Serializer>(
        value: &Option<Arc<T>>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        value.clone().map(Present).serialize(serializer)
    }

    pub fn deserialize<'de, T: Deserialize<'de> + 'static, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Arc<T>>, D::Error> {
        Ok(Option::deserialize(deserializer)?.map(|Present(value)| value))
    }
}
