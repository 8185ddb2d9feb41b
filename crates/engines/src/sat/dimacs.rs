//! Formulas in conjunctive normal form, read from DIMACS text.

use itertools::Itertools;
use partita_core::text::{counted, excerpt};
use partita_core::{Error, Result};

/// The most variables, and the most clauses.
const MAX_COUNT: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    /// From 0.
    pub variable: usize,
    /// The value that makes it true.
    pub value: bool,
}

impl Literal {
    /// As DIMACS writes it.
    pub fn number(self) -> i64 {
        (self.variable as i64 + 1) * if self.value { 1 } else { -1 }
    }
}

/// The literals of a clause are distinct.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    pub variables: usize,
    pub clauses: Vec<Vec<Literal>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Clauses {
    OneToThree,
    Any,
}

impl Formula {
    /// A formula with at least one variable, and one to three literals in each clause.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_dimacs(text, Clauses::OneToThree)
    }

    /// Any formula: it may have no clause, or clauses that are empty or long.
    pub fn parse_any(text: &str) -> Result<Self> {
        Self::from_dimacs(text, Clauses::Any)
    }

    /// Reads `c` comments, the line `p cnf VARIABLES CLAUSES`, and clauses that each end in 0. The last
    /// 0 may be missing, and a line with `%` ends the formula, as in the SATLIB files.
    fn from_dimacs(text: &str, allowed: Clauses) -> Result<Self> {
        let lines = text.lines().flat_map(|line| line.trim_end().split('\r')).map(str::trim).zip(1..);
        let lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with(['c', 'C']));
        let mut lines = lines.take_while(|(line, _)| !line.starts_with('%'));
        let at = |number: usize| move |error: Error| error.within(format_args!("line {number}"));
        let (line, number) =
            lines.next().ok_or_else(|| Error::syntax("there is no `p cnf VARIABLES CLAUSES` line"))?;
        let (variables, promised) = header(line, allowed).map_err(at(number))?;
        let mut formula = Self { variables, clauses: vec![Vec::new()] };
        for (line, number) in lines {
            line.split_whitespace()
                .try_for_each(|word| formula.read(word, promised, allowed))
                .map_err(at(number))?;
        }
        formula.clauses.pop_if(|clause| clause.is_empty());
        if formula.clauses.len() < promised {
            let (promised, found) = (counted(promised, "clause"), formula.clauses.len());
            return Err(Error::syntax(format!(
                "the `p` line promises {promised}, and there are {found}; end each with 0"
            )));
        }
        Ok(formula)
    }

    /// Adds a word to the last clause, which is still open.
    fn read(&mut self, word: &str, promised: usize, allowed: Clauses) -> Result<()> {
        let unreadable = |_| {
            Error::syntax(format!(
                "`{}` is not a literal; write whole numbers, as in `1 -2 3 0`",
                excerpt(word)
            ))
        };
        let number: i64 = word.replace('−', "-").parse().map_err(unreadable)?;
        let (count, variable) = (self.clauses.len(), number.unsigned_abs());
        let clause = &mut self.clauses[count - 1];
        if count > promised {
            return Err(Error::syntax(format!(
                "the `p` line promises {}, and here is another",
                counted(promised, "clause")
            )));
        }
        if variable > self.variables as u64 {
            return Err(Error::invalid(format!(
                "there is no variable {variable}: the `p` line promises {}",
                self.variables
            )));
        }
        if number == 0 && clause.is_empty() && allowed == Clauses::OneToThree {
            return Err(Error::invalid(format!(
                "clause {count} is empty; a clause needs one to three literals"
            )));
        }
        if number == 0 {
            self.clauses.push(Vec::new());
            return Ok(());
        }
        let literal = Literal { variable: variable as usize - 1, value: number > 0 };
        if !clause.contains(&literal) {
            clause.push(literal);
        }
        if clause.len() > 3 && allowed == Clauses::OneToThree {
            return Err(Error::invalid(format!(
                "clause {count} has more than three literals; split it, or end it with 0"
            )));
        }
        Ok(())
    }

    /// Reads an assignment such as `0101`, with variable 1 first.
    pub fn assignment(&self, text: &str) -> Result<Vec<bool>> {
        let digits = text.trim().chars().map(|digit| digit.to_digit(2).map(|digit| digit == 1));
        digits.collect::<Option<Vec<bool>>>().filter(|values| values.len() == self.variables).ok_or_else(
            || {
                let (text, variables) = (excerpt(text), counted(self.variables, "variable"));
                Error::invalid(format!(
                    "`{text}` is no assignment: give a 0 or 1 for each of {variables}, with nothing between"
                ))
            },
        )
    }

    /// The clauses, counted from 1, that an assignment leaves false.
    pub fn unsatisfied(&self, values: &[bool]) -> Vec<usize> {
        let is_false =
            |clause: &Vec<Literal>| clause.iter().all(|literal| values[literal.variable] != literal.value);
        self.clauses.iter().positions(is_false).map(|index| index + 1).collect()
    }

    /// The indices of the clauses that can be false: those that do not hold a variable with both signs.
    pub(crate) fn binding_clauses(&self) -> Vec<usize> {
        self.clauses
            .iter()
            .positions(|clause| clause.iter().map(|literal| literal.variable).all_unique())
            .collect()
    }
}

fn header(line: &str, allowed: Clauses) -> Result<(usize, usize)> {
    let lower = line.to_lowercase();
    let counts = match lower.split_whitespace().collect_vec()[..] {
        ["p", "cnf", variables, clauses] => variables.parse().ok().zip(clauses.parse().ok()),
        _ => None,
    };
    match counts {
        None => Err(Error::syntax(format!(
            "a formula starts with `p cnf VARIABLES CLAUSES`, not `{}`",
            excerpt(line)
        ))),
        Some((0, _)) if allowed == Clauses::OneToThree => {
            Err(Error::invalid("a formula needs at least one variable"))
        }
        Some((variables, clauses)) if variables > MAX_COUNT || clauses > MAX_COUNT => Err(Error::limit(
            format!("{variables} variables and {clauses} clauses are past the limit of {MAX_COUNT} each"),
        )),
        Some(counts) => Ok(counts),
    }
}
