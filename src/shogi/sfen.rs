//! SFEN to tokens and back.

use super::error::Cause;
use super::token::rank_letter;
use super::{Color, Location, PieceKind, Square, Token};

const HAND_ORDER: [PieceKind; 7] = {
    use PieceKind::*;
    [Rook, Bishop, Gold, Silver, Knight, Lance, Pawn]
};

fn letter(kind: PieceKind, color: Color) -> char {
    [b"KRBGSLNP", b"krbgslnp"][color as usize][kind as usize].into()
}

fn token(symbol: char, promoted: bool, location: Location) -> Result<Token, Cause> {
    let color = if symbol.is_ascii_uppercase() { Color::Black } else { Color::White };
    let kind = PieceKind::ALL.into_iter().find(|&kind| letter(kind, color) == symbol);
    Ok(Token { kind: kind.ok_or(Cause::BadPiece(symbol))?, color, promoted, location })
}

/// Hands each piece to `add`, which judges it.
pub(super) fn read(text: &str, mut add: impl FnMut(Token) -> Result<(), Cause>) -> Result<(), Cause> {
    let mut fields = text.split_ascii_whitespace().peekable();
    fields.next_if(|first| first.eq_ignore_ascii_case("sfen"));
    read_board(fields.next().ok_or(Cause::Missing("board"))?, &mut add)?;
    if !matches!(fields.next().ok_or(Cause::Missing("side to move"))?, "b" | "w" | "B" | "W") {
        return Err(Cause::BadSide);
    }
    read_hands(fields.next().ok_or(Cause::Missing("hands (write - for none)"))?, &mut add)?;
    if fields.next().is_some_and(|number| !number.bytes().all(|byte| byte.is_ascii_digit())) {
        return Err(Cause::BadMoveNumber);
    }
    fields.next().map_or(Ok(()), |_| Err(Cause::ExtraField))
}

fn read_board(field: &str, add: &mut impl FnMut(Token) -> Result<(), Cause>) -> Result<(), Cause> {
    let rank_count = field.split('/').count();
    if rank_count != 9 {
        return Err(Cause::RankCount(rank_count));
    }
    for (rank, row) in (1..).zip(field.split('/')) {
        let wrong_length = || Cause::RankLength(rank_letter(rank));
        // Files count down, so this is also the number of squares left.
        let mut file: u8 = 9;
        let mut symbols = row.chars();
        while let Some(symbol) = symbols.next() {
            if let '1'..='9' = symbol {
                file = file.checked_sub(symbol as u8 - b'0').ok_or_else(wrong_length)?;
                continue;
            }
            let promoted = symbol == '+';
            let piece =
                if promoted { symbols.next().filter(|next| next.is_alphabetic()) } else { Some(symbol) };
            let piece = piece.ok_or(Cause::LonePlus(rank_letter(rank)))?;
            add(token(
                piece,
                promoted,
                Location::Square(Square::new(file, rank).ok_or_else(wrong_length)?),
            )?)?;
            file -= 1;
        }
        if file != 0 {
            return Err(wrong_length());
        }
    }
    Ok(())
}

fn read_hands(field: &str, add: &mut impl FnMut(Token) -> Result<(), Cause>) -> Result<(), Cause> {
    if field == "-" {
        return Ok(());
    }
    let mut count: Option<u32> = None;
    for symbol in field.chars() {
        if let Some(digit) = symbol.to_digit(10) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit));
        } else if symbol == '+' {
            return Err(Cause::PromotedInHand);
        } else if count == Some(0) {
            return Err(Cause::BadCount);
        } else {
            let held = token(symbol, false, Location::Hand)?;
            (0..count.take().unwrap_or(1)).try_for_each(|_| add(held))?;
        }
    }
    count.map_or(Ok(()), |_| Err(Cause::BadCount))
}

pub(super) fn write(tokens: impl Iterator<Item = Token>) -> String {
    let (mut squares, mut hands) = ([None; 81], [[0; 8]; 2]);
    for token in tokens {
        match token.location {
            Location::Square(square) => squares[square.index()] = Some(token),
            Location::Hand => hands[token.color as usize][token.kind as usize] += 1,
        }
    }
    let mut text = String::with_capacity(128);
    push_board(&mut text, &squares);
    text.push_str(" b ");
    push_hands(&mut text, &hands);
    text + " 1"
}

fn push_board(text: &mut String, squares: &[Option<Token>; 81]) {
    for (index, row) in squares.chunks(9).enumerate() {
        text.extend((index > 0).then_some('/'));
        let mut gap = 0;
        for square in row.iter().rev() {
            let Some(token) = square else {
                gap += 1;
                continue;
            };
            push_gap(text, std::mem::take(&mut gap));
            text.extend(token.promoted.then_some('+'));
            text.push(letter(token.kind, token.color));
        }
        push_gap(text, gap);
    }
}

fn push_gap(text: &mut String, gap: u8) {
    if gap > 0 {
        text.push(char::from(b'0' + gap));
    }
}

fn push_hands(text: &mut String, hands: &[[u8; 8]; 2]) {
    if *hands == [[0; 8]; 2] {
        text.push('-');
    }
    for color in Color::ALL {
        for kind in HAND_ORDER {
            let count = hands[color as usize][kind as usize];
            if count > 1 {
                text.push_str(&count.to_string());
            }
            text.extend((count > 0).then(|| letter(kind, color)));
        }
    }
}
