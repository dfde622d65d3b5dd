//! Finding and replacing the type variables among an alias's arguments.

use crate::runtime::objects::items_or_self;
use crate::runtime::prelude::*;

/// A list or tuple inside the arguments, such as the parameters of a `Callable`.
fn nested(argument: &Value) -> PyResult<Option<Vec<Value>>> {
    let is_nested = argument.exact::<List>().is_some() || argument.exact::<Tuple>().is_some();
    is_nested.then(|| ops::collect(argument)).transpose()
}

/// The type variables in one argument. A bare generic class has none.
fn variables_in(argument: &Value) -> PyResult<Vec<Value>> {
    guard_depth()?;
    if argument.exact::<Class>().is_some() {
        return Ok(Vec::new());
    }
    if is_variable(argument) {
        return Ok(vec![argument.clone()]);
    }
    if let Some(items) = nested(argument)? {
        return parameters_of(&items);
    }
    let inner = find_attr(argument, "__parameters__")?;
    Ok(inner.and_then(|inner| Some(inner.cast::<Tuple>()?.items().to_vec())).unwrap_or_default())
}

fn is_variable(argument: &Value) -> bool {
    argument.class().lookup("__typing_subst__").is_some()
}

fn is_kind(variable: &Value, kind: &str) -> bool {
    is_variable(variable) && &*variable.class().name() == kind
}

/// `__parameters__`: each type variable once, in order of appearance.
pub fn parameters_of(arguments: &[Value]) -> PyResult<Vec<Value>> {
    let mut parameters: Vec<Value> = Vec::new();
    for argument in arguments {
        for variable in variables_in(argument)? {
            if !parameters.iter().any(|known| known.is(&variable)) {
                parameters.push(variable);
            }
        }
    }
    Ok(parameters)
}

/// What each parameter stands for: one type, or any number for a `TypeVarTuple`.
pub struct Bindings(Vec<(Value, Vec<Value>)>);

impl Bindings {
    /// `alias` is what was subscripted, for the errors.
    pub fn new(alias: &Value, parameters: &[Value], subscript: &Value) -> PyResult<Self> {
        if parameters.is_empty() {
            raise!(TypeError, "{} is not a generic class", ops::repr(alias)?);
        }
        let mut given = items_or_self(subscript).to_vec();
        if let [only] = parameters
            && is_kind(only, "ParamSpec")
            && !matches!(&given[..], [one] if nested(one)?.is_some() || is_variable(one) || one.is(&Value::ELLIPSIS))
        {
            given = vec![Tuple::from_vec(given)];
        }
        let is_variadic = parameters.iter().any(|parameter| is_kind(parameter, "TypeVarTuple"));
        for parameter in parameters.iter().skip(given.len()).filter(|_| !is_variadic) {
            if !is_variable(parameter) || !ops::is_true(&call_method(parameter, "has_default", &[])?)? {
                break;
            }
            given.push(get_attr(parameter, "__default__")?);
        }
        let (actual, expected) = (given.len(), parameters.len() - usize::from(is_variadic));
        if actual < expected || actual > expected && !is_variadic {
            let excess = if actual < expected { "few" } else { "many" };
            raise!(TypeError, "Too {excess} arguments for {}; actual {actual}, expected {expected}", ops::repr(alias)?);
        }
        let mut given = given.into_iter().map(|it| if it.is_none() { it.class().into() } else { it });
        let bind = |parameter: &Value| {
            let count = if is_kind(parameter, "TypeVarTuple") { actual - expected } else { 1 };
            (parameter.clone(), given.by_ref().take(count).collect())
        };
        Ok(Self(parameters.iter().map(bind).collect()))
    }

    fn types_for(&self, variable: &Value) -> Vec<Value> {
        let bound = self.0.iter().find(|(parameter, _)| parameter.is(variable));
        bound.map_or_else(|| vec![variable.clone()], |(_, types)| types.clone())
    }

    pub fn apply(&self, arguments: &[Value]) -> PyResult<Vec<Value>> {
        guard_depth()?;
        let mut result = Vec::new();
        for argument in arguments {
            let variables = variables_in(argument)?;
            let types: Vec<Value> = variables.iter().flat_map(|variable| self.types_for(variable)).collect();
            match (&variables[..], nested(argument)?) {
                ([], _) => result.push(argument.clone()),
                (_, Some(items)) if argument.exact::<List>().is_some() => result.push(self.apply(&items)?.into()),
                (_, Some(items)) => result.push(Tuple::from_vec(self.apply(&items)?)),
                _ if is_variable(argument) || is_unpacked_variable(argument)? => result.extend(types),
                _ => result.push(ops::get_item(argument, &Tuple::from_vec(types))?),
            }
        }
        Ok(result)
    }
}

/// `*Ts`
fn is_unpacked_variable(argument: &Value) -> PyResult<bool> {
    find_attr(argument, "__typing_is_unpacked_typevartuple__")?.map_or(Ok(false), |flag| ops::is_true(&flag))
}

/// The arguments of `alias[subscript]`.
pub fn substitute(alias: &Value, arguments: &[Value], subscript: &Value) -> PyResult<Vec<Value>> {
    Bindings::new(alias, &parameters_of(arguments)?, subscript)?.apply(arguments)
}
