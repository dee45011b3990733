//! The attribute `#[exact]`, which makes an item's arithmetic checked in every build.
//!
//! Cargo's `overflow-checks` is chosen by whoever builds a program, and never covers `as`. So the
//! verifier cannot rely on it. This crate is internal to `tilewright-check`.

use proc_macro::TokenStream;
use quote::{ToTokens, format_ident};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Item, ItemConst, Macro, Token, Type, UnOp, parse_quote_spanned};

/// Turns `+`, `-`, `*`, `/`, `%`, `<<`, `>>`, their assignments, negation and `as` into calls of
/// the functions in `crate::exact`.
#[proc_macro_attribute]
pub fn exact(_: TokenStream, item: TokenStream) -> TokenStream {
    let mut item = syn::parse_macro_input!(item as Item);
    Checking.visit_item_mut(&mut item);
    item.into_token_stream().into()
}

struct Checking;

impl VisitMut for Checking {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        visit_mut::visit_expr_mut(self, expression);
        if let Some(checked) = checked(expression) {
            *expression = checked;
        }
    }

    /// Arguments that are neither `a, b` nor `a; b` stay as they are, and the lints then see them.
    fn visit_macro_mut(&mut self, call: &mut Macro) {
        if let Ok(mut list) = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        {
            list.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
            call.tokens = list.into_token_stream();
        } else if let Ok(mut repeat) =
            call.parse_body_with(Punctuated::<Expr, Token![;]>::parse_terminated)
        {
            repeat.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
            call.tokens = repeat.into_token_stream();
        }
    }

    // The compiler itself refuses a constant that overflows.
    fn visit_item_const_mut(&mut self, _: &mut ItemConst) {}
    fn visit_type_mut(&mut self, _: &mut Type) {}
}

fn checked(expression: &Expr) -> Option<Expr> {
    let span = expression.span();
    Some(match expression {
        Expr::Binary(binary) => {
            let (name, assigns) = function_for(binary.op)?;
            let (name, left, right) =
                (format_ident!("{name}", span = span), bare(&binary.left), bare(&binary.right));
            if assigns {
                parse_quote_spanned!(span=> {
                    let operand = #right;
                    let target = &mut #left;
                    *target = crate::exact::#name(*target, operand);
                })
            } else {
                parse_quote_spanned!(span=> crate::exact::#name(#left, #right))
            }
        }
        Expr::Unary(unary)
            if matches!(unary.op, UnOp::Neg(_)) && !matches!(*unary.expr, Expr::Lit(_)) =>
        {
            let operand = bare(&unary.expr);
            parse_quote_spanned!(span=> crate::exact::sub(0, #operand))
        }
        Expr::Cast(cast) => {
            let (operand, target) = (bare(&cast.expr), &cast.ty);
            // In a block, or clippy takes `|n| n as u32` for a closure that only calls a function.
            parse_quote_spanned!(span=> {
                let operand = #operand;
                <#target as crate::exact::Cast>::of(operand)
            })
        }
        _ => return None,
    })
}

/// The function's name, and whether the operator assigns.
fn function_for(operator: BinOp) -> Option<(&'static str, bool)> {
    Some(match operator {
        BinOp::Add(_) => ("add", false),
        BinOp::Sub(_) => ("sub", false),
        BinOp::Mul(_) => ("mul", false),
        BinOp::Div(_) => ("div", false),
        BinOp::Rem(_) => ("rem", false),
        BinOp::Shl(_) => ("shl", false),
        BinOp::Shr(_) => ("shr", false),
        BinOp::AddAssign(_) => ("add", true),
        BinOp::SubAssign(_) => ("sub", true),
        BinOp::MulAssign(_) => ("mul", true),
        BinOp::DivAssign(_) => ("div", true),
        BinOp::RemAssign(_) => ("rem", true),
        BinOp::ShlAssign(_) => ("shl", true),
        BinOp::ShrAssign(_) => ("shr", true),
        _ => return None,
    })
}

/// Without the parentheses that an argument does not need.
fn bare(operand: &Expr) -> &Expr {
    match operand {
        Expr::Paren(inner) => &inner.expr,
        other => other,
    }
}
