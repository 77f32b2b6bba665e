package shrink

import (
	"bytes"
	"encoding/binary"
)

// Go's runtime has a record for each function, which names tables by program counter. It
// needs most of them to grow stacks and collect garbage. Those of files and lines serve
// only stack traces, and an offset of 0 tells the runtime that there is none.
// The layouts are runtime.pcHeader and runtime._func.

const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"
	headerEnd  = 72

	// The 32-bit fields of a function's record, by index.
	fieldEntry, fieldSP, fieldFile, fieldLine, fieldTables, fieldUnit, fieldStartLine, fieldCounts, fields = 0, 4, 5, 6, 7, 8, 9, 10, 11
)

// dropLineTables zeroes the tables of files and lines in a module's memory.
func dropLineTables(memory []byte) {
	start := bytes.Index(memory, []byte(tableMagic))
	if start < 0 || len(memory)-start < headerEnd {
		return
	}
	all := memory[start:]
	header := func(index int) uint64 { return binary.LittleEndian.Uint64(all[8+8*index:]) }
	count, unitsAt, tablesAt, recordsAt := header(0), header(4), header(6), header(7)
	if unitsAt > tablesAt || tablesAt > recordsAt || recordsAt > uint64(len(all)) {
		return
	}
	records := findRecords(all[recordsAt:], count)
	tables := all[tablesAt:recordsAt]
	needed := make([]byte, len(tables))
	for _, r := range records {
		for i := -1; i < r.field(fieldTables); i++ {
			offset := r.field(fieldSP)
			if i >= 0 {
				offset = r.field(fields + i)
			}
			if offset != 0 && !copyTable(needed, tables, offset) {
				return
			}
		}
	}
	if records == nil {
		return
	}
	copy(tables, needed)
	clear(all[unitsAt:tablesAt]) // the files' names
	for _, r := range records {
		for _, field := range []int{fieldFile, fieldLine, fieldUnit, fieldStartLine} {
			clear(r[4*field:][:4])
		}
	}
}

type record []byte

func (r record) field(index int) int { return int(binary.LittleEndian.Uint32(r[4*index:])) }

// findRecords returns nil unless each record has the entry that the index gives, and the next one follows it.
func findRecords(index record, count uint64) (records []record) {
	if count > uint64(len(index)/8) {
		return nil
	}
	end := 0
	for i := range int(count) {
		offset := index.field(2*i + 1)
		if offset+4*fields > len(index) || i > 0 && (offset < end || offset >= end+8) {
			return nil
		}
		r := index[offset:]
		end = offset + 4*(fields+r.field(fieldTables)+r.field(fieldCounts)>>24)
		if end > len(index) || r.field(fieldEntry) != index.field(2*i) {
			return nil
		}
		records = append(records, r)
	}
	return records
}

// copyTable copies one table: pairs of numbers, up to a later pair that starts with 0.
func copyTable(to, from []byte, offset int) bool {
	end := offset
	for numbers := 0; end < len(from); numbers++ {
		if numbers > 0 && numbers%2 == 0 && from[end] == 0 {
			copy(to[offset:], from[offset:end])
			return true
		}
		_, size := binary.Uvarint(from[end:])
		if size <= 0 {
			break
		}
		end += size
	}
	return false
}
