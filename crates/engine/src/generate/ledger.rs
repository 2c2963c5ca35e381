//! What `once` has spent, and which rules that has left with nothing.

use crate::expr::Val;
use crate::model::{AltId, Id, Model, OnceId, Within};
use crate::tables::{Mark, Spending};
use rustc_hash::FxHashSet;

#[derive(Clone, Default)]
pub struct Ledger {
    accounts: Vec<Account>,
    stocks: Vec<StockState>,
    /// Those whose accounts have changed since the stocks were last looked at.
    touched: Vec<OnceId>,
    /// Whether what is spent `within run` outlasts the sample.
    is_carried: bool,
    /// All that this attempt has done to it, oldest first.
    changes: Vec<Change>,
}

#[derive(Clone, Default)]
struct Account {
    spent: FxHashSet<u64>,
    /// How many expansions of its `within` rule are open.
    depth: u32,
    is_touched: bool,
}

#[derive(Clone, Copy, Default)]
struct StockState {
    /// The place of the leaf that was last seen unspent, where the next search begins.
    leaf: usize,
    has_no_leaf: bool,
    is_empty: bool,
}

#[derive(Clone, Copy)]
pub enum Change {
    /// With the value, where the target is one.
    Spent(Mark, Val),
    Refilled(Mark),
    Entered(OnceId),
    Left(OnceId),
}

impl Ledger {
    /// A ledger for a run, with these things spent already.
    pub fn carrying(model: &Model, spent: impl Iterator<Item = Mark>) -> Ledger {
        let mut accounts = vec![Account::default(); model.onces.len()];
        spent.for_each(|mark| _ = accounts[mark.once.index()].spent.insert(mark.token));
        Ledger { accounts, is_carried: true, ..Ledger::default() }
    }

    /// Forgets what it knew of the stocks, for use with other tables of the same pack.
    pub fn turn_to(&mut self, spending: &Spending) {
        self.stocks.clear();
        let stocks = spending.stocks.iter();
        self.stocks
            .extend(stocks.map(|stock| StockState { has_no_leaf: stock.leaves.is_empty(), ..Default::default() }));
        self.touched.clear();
        for (index, account) in self.accounts.iter_mut().enumerate() {
            account.is_touched = !account.spent.is_empty();
            self.touched.extend(account.is_touched.then(|| OnceId::new(index)));
        }
    }

    /// Takes back all that the last attempt spent.
    pub(super) fn begin(&mut self, model: &Model, spending: &Spending) {
        if self.is_carried {
            return self.roll_back(model);
        }
        self.changes.clear();
        self.accounts.resize_with(model.onces.len(), Account::default);
        for account in &mut self.accounts {
            account.spent.clear();
            account.depth = 0;
        }
        self.turn_to(spending);
    }

    /// Leaves only what earlier samples of the run have spent.
    pub fn roll_back(&mut self, model: &Model) {
        self.go_back(0);
        for (id, _) in model.onces.entries().filter(|(_, once)| once.within != Within::Run) {
            if !self.accounts[id.index()].spent.is_empty() {
                self.touch(id).spent.clear();
            }
        }
    }

    /// A state that it can go back to.
    #[inline]
    pub(super) fn mark(&self) -> u32 {
        self.changes.len() as u32
    }

    pub(super) fn go_back(&mut self, mark: u32) {
        while self.changes.len() > mark as usize
            && let Some(change) = self.changes.pop()
        {
            match change {
                Change::Spent(mark, _) => _ = self.touch(mark.once).spent.remove(&mark.token),
                Change::Refilled(mark) => _ = self.touch(mark.once).spent.insert(mark.token),
                Change::Entered(once) => self.accounts[once.index()].depth -= 1,
                Change::Left(once) => self.accounts[once.index()].depth += 1,
            }
        }
    }

    /// Whether nothing at all is spent.
    pub(super) fn is_blank(&self) -> bool {
        self.accounts.iter().all(|account| account.spent.is_empty())
    }

    /// What this attempt has spent and refilled `within run`.
    pub fn lasting_changes(&self, model: &Model) -> impl Iterator<Item = Change> {
        self.changes.iter().copied().filter(|change| {
            matches!(change, Change::Spent(mark, _) | Change::Refilled(mark) if model.onces[mark.once].within == Within::Run)
        })
    }

    /// Makes the sample's changes the run's.
    pub fn commit(&mut self) {
        self.changes.clear();
    }

    pub fn tokens(&self, once: OnceId) -> impl Iterator<Item = u64> {
        self.accounts[once.index()].spent.iter().copied()
    }

    fn touch(&mut self, once: OnceId) -> &mut Account {
        let account = &mut self.accounts[once.index()];
        if !std::mem::replace(&mut account.is_touched, true) {
            self.touched.push(once);
        }
        account
    }

    pub(super) fn enter(&mut self, once: OnceId) {
        self.accounts[once.index()].depth += 1;
        self.changes.push(Change::Entered(once));
    }

    pub(super) fn leave(&mut self, once: OnceId) {
        self.accounts[once.index()].depth -= 1;
        self.changes.push(Change::Left(once));
        if !self.is_inside(once) && !self.accounts[once.index()].spent.is_empty() {
            self.touch(once);
            let spent = self.accounts[once.index()].spent.drain();
            self.changes.extend(spent.map(|token| Change::Refilled(Mark { once, token })));
        }
    }

    /// Whether an expansion of its `within` rule is open.
    pub(super) fn is_inside(&self, once: OnceId) -> bool {
        self.accounts[once.index()].depth > 0
    }

    #[inline]
    pub(super) fn holds(&self, mark: Mark) -> bool {
        self.accounts[mark.once.index()].spent.contains(&mark.token)
    }

    pub(super) fn spend(&mut self, mark: Mark, value: Val) {
        if self.touch(mark.once).spent.insert(mark.token) {
            self.changes.push(Change::Spent(mark, value));
        }
    }

    /// Puts one card back in its deck.
    pub(super) fn refill(&mut self, mark: Mark) {
        if self.accounts[mark.once.index()].spent.remove(&mark.token) {
            self.changes.push(Change::Refilled(mark));
        }
    }

    /// Whether the alternative is spent, or can't be finished with what is left. [`Ledger::take_stock`] comes first.
    #[inline]
    pub(super) fn shuts(&self, spending: &Spending, alternative: AltId) -> bool {
        spending.marks(alternative).iter().any(|&mark| self.holds(mark))
            || spending.needs(alternative).iter().any(|&stock| self.is_empty(stock))
    }

    /// [`Ledger::take_stock`] comes first.
    fn is_empty(&self, stock: u32) -> bool {
        self.stocks[stock as usize].is_empty
    }

    /// Works out which stocks are empty. Most changes leave a leaf of each, and cost one look-up.
    pub(super) fn take_stock(&mut self, spending: &Spending) {
        let mut may_differ = false;
        while let Some(once) = self.touched.pop() {
            self.accounts[once.index()].is_touched = false;
            for &place in &spending.stocks_of[once] {
                let (leaves, before) = (&spending.stocks[place as usize].leaves, self.stocks[place as usize]);
                let mut round = (before.leaf..leaves.len()).chain(0..before.leaf);
                let left = round.find(|&leaf| !self.shuts(spending, leaves[leaf]));
                may_differ |= before.has_no_leaf || left.is_none();
                let state = &mut self.stocks[place as usize];
                (state.leaf, state.has_no_leaf) = (left.unwrap_or(0), left.is_none());
            }
        }
        if may_differ {
            self.stocks.iter_mut().for_each(|state| state.is_empty = state.has_no_leaf);
        }
        while std::mem::take(&mut may_differ) {
            for (place, stock) in spending.stocks.iter().enumerate() {
                if self.stocks[place].is_empty && stock.branches.iter().any(|&branch| !self.shuts(spending, branch)) {
                    (self.stocks[place].is_empty, may_differ) = (false, true);
                }
            }
        }
    }
}
