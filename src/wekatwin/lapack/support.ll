; What translated methods call but the jar does not hold, in LLVM's language. A function whose name
; is a Java method's takes that method's place. None of these can fail.
;
; Pointers are written with their types, which llvmlite 0.44 needs and later releases accept.
; The machine code needs only `log` and `memset` from the C library, as Numba's own code does.

%ref = type {i8*, i32}  ; an address, and a number of elements

declare i32 @llvm.abs.i32(i32, i1)
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.smin.i32(i32, i32)
declare i32 @llvm.fptosi.sat.i32.f64(double)
declare double @llvm.fabs.f64(double)
declare double @llvm.sqrt.f64(double)
declare double @llvm.log.f64(double)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i1)

; ---- Memory

define internal %ref @reference(i8* %address, i32 %length) alwaysinline {
  %half = insertvalue %ref undef, i8* %address, 0
  %whole = insertvalue %ref %half, i32 %length, 1
  ret %ref %whole
}

; Cut an array of zeros from the heap, whose length counts words of 8 bytes. An array that does
; not fit is empty, so that using it fails.
define internal %ref @array(%ref* %heap, i32 %wanted, i64 %element_bytes) alwaysinline {
  %free = load %ref, %ref* %heap
  %start = extractvalue %ref %free, 0
  %room = extractvalue %ref %free, 1
  %fits = icmp ule i32 %wanted, %room
  %length = select i1 %fits, i32 %wanted, i32 0
  %count = zext i32 %length to i64
  %bytes = mul i64 %count, %element_bytes
  call void @llvm.memset.p0i8.i64(i8* %start, i8 0, i64 %bytes, i1 false)
  %taken = mul i64 %count, 8
  %next = getelementptr i8, i8* %start, i64 %taken
  %left = sub i32 %room, %length
  %rest = call %ref @reference(i8* %next, i32 %left)
  store %ref %rest, %ref* %heap
  %array = call %ref @reference(i8* %start, i32 %length)
  ret %ref %array
}

; ---- Instructions

; Dividing the smallest int by -1 wraps round in Java, and would stop the processor.
define internal i32 @"jvm.idiv(II)I"(i32 %a, i32 %b) alwaysinline {
  %negates = icmp eq i32 %b, -1
  %divisor = select i1 %negates, i32 1, i32 %b
  %quotient = sdiv i32 %a, %divisor
  %negated = sub i32 0, %a
  %result = select i1 %negates, i32 %negated, i32 %quotient
  ret i32 %result
}

define internal i32 @"jvm.irem(II)I"(i32 %a, i32 %b) alwaysinline {
  %quotient = call i32 @"jvm.idiv(II)I"(i32 %a, i32 %b)
  %whole = mul i32 %quotient, %b
  %result = sub i32 %a, %whole
  ret i32 %result
}

define internal i32 @"jvm.ineg(I)I"(i32 %a) alwaysinline {
  %result = sub i32 0, %a
  ret i32 %result
}

define internal double @"jvm.dneg(D)D"(double %a) alwaysinline {
  %result = fneg double %a
  ret double %result
}

define internal double @"jvm.i2d(I)D"(i32 %a) alwaysinline {
  %result = sitofp i32 %a to double
  ret double %result
}

define internal i32 @"jvm.d2i(D)I"(double %a) alwaysinline {
  %result = call i32 @llvm.fptosi.sat.i32.f64(double %a)
  ret i32 %result
}

; The sign of a - b. With a NaN, dcmpl gives -1 and dcmpg gives 1.
define internal i32 @"jvm.dcmpl(DD)I"(double %a, double %b) alwaysinline {
  %above = fcmp ogt double %a, %b
  %at_least = fcmp oge double %a, %b
  %sign = zext i1 %above to i32
  %result = select i1 %at_least, i32 %sign, i32 -1
  ret i32 %result
}

define internal i32 @"jvm.dcmpg(DD)I"(double %a, double %b) alwaysinline {
  %below = fcmp olt double %a, %b
  %at_most = fcmp ole double %a, %b
  %sign = sext i1 %below to i32
  %result = select i1 %at_most, i32 %sign, i32 1
  ret i32 %result
}

; ---- java.lang.Math

define internal i32 @"java/lang/Math.abs(I)I"(i32 %a) alwaysinline {
  %result = call i32 @llvm.abs.i32(i32 %a, i1 false)
  ret i32 %result
}

define internal i32 @"java/lang/Math.max(II)I"(i32 %a, i32 %b) alwaysinline {
  %result = call i32 @llvm.smax.i32(i32 %a, i32 %b)
  ret i32 %result
}

define internal i32 @"java/lang/Math.min(II)I"(i32 %a, i32 %b) alwaysinline {
  %result = call i32 @llvm.smin.i32(i32 %a, i32 %b)
  ret i32 %result
}

define internal double @"java/lang/Math.abs(D)D"(double %a) alwaysinline {
  %result = call double @llvm.fabs.f64(double %a)
  ret double %result
}

; Java passes a NaN on, and puts -0 below 0. So does llvm.maximum, which LLVM 15 lacks on x86.
define internal double @"java/lang/Math.max(DD)D"(double %a, double %b) alwaysinline {
  %differ = fcmp one double %a, %b
  br i1 %differ, label %ordinary, label %special
ordinary:
  %above = fcmp ogt double %a, %b
  %larger = select i1 %above, double %a, double %b
  ret double %larger
special:
  %result = call double @max_of_equals_or_nan(double %a, double %b)
  ret double %result
}

define internal double @max_of_equals_or_nan(double %a, double %b) noinline {
  %equal = fcmp oeq double %a, %b
  %bits = bitcast double %a to i64
  %negative = icmp slt i64 %bits, 0
  %larger = select i1 %negative, double %b, double %a
  %result = select i1 %equal, double %larger, double 0x7FF8000000000000
  ret double %result
}

define internal double @"java/lang/Math.min(DD)D"(double %a, double %b) alwaysinline {
  %minus_a = fneg double %a
  %minus_b = fneg double %b
  %larger = call double @"java/lang/Math.max(DD)D"(double %minus_a, double %minus_b)
  %result = fneg double %larger
  ret double %result
}

define internal double @"java/lang/Math.sqrt(D)D"(double %a) alwaysinline {
  %result = call double @llvm.sqrt.f64(double %a)
  ret double %result
}

; It only sets tolerances and limits on iterations.
define internal double @"java/lang/Math.log(D)D"(double %a) alwaysinline {
  %result = call double @llvm.log.f64(double %a)
  ret double %result
}

; Every exponent in these methods is the constant 1 or 2. Java squares by multiplying, and a C
; library need not round as that does.
define internal double @"java/lang/Math.pow(DD)D"(double %a, double %exponent) alwaysinline {
  %is_one = fcmp oeq double %exponent, 1.0
  %is_two = fcmp oeq double %exponent, 2.0
  %square = fmul double %a, %a
  %other = select i1 %is_one, double %a, double 0x7FF8000000000000
  %result = select i1 %is_two, double %square, double %other
  ret double %result
}

; Only for normal random numbers, and `dsyevr` asks for uniform ones.
define internal double @"java/lang/Math.cos(D)D"(double %a) alwaysinline {
  ret double 0x7FF8000000000000
}

; ---- Strings
; LAPACK tells its options apart by their first letter, in any case, and its routines by four. So
; a string is a reference with no address, and with four capitals in place of its length.

define internal i8 @first_letter(%ref %text) alwaysinline {
  %letters = extractvalue %ref %text, 1
  %first = trunc i32 %letters to i8
  ret i8 %first
}

define internal i32 @"org/netlib/lapack/Lsame.lsame(Ljava/lang/String;Ljava/lang/String;)Z"(%ref %a, %ref %b) alwaysinline {
  %of_a = call i8 @first_letter(%ref %a)
  %of_b = call i8 @first_letter(%ref %b)
  %same = icmp eq i8 %of_a, %of_b
  %result = zext i1 %same to i32
  ret i32 %result
}

define internal i32 @"org/netlib/blas/Lsame.lsame(Ljava/lang/String;Ljava/lang/String;)Z"(%ref %a, %ref %b) alwaysinline {
  %result = call i32 @"org/netlib/lapack/Lsame.lsame(Ljava/lang/String;Ljava/lang/String;)Z"(%ref %a, %ref %b)
  ret i32 %result
}

; Only ever asked about first letters.
define internal i32 @"java/lang/String.regionMatches(ILjava/lang/String;II)Z"(%ref %a, i32 %from_a, %ref %b, i32 %from_b, i32 %count) alwaysinline {
  %result = call i32 @"org/netlib/lapack/Lsame.lsame(Ljava/lang/String;Ljava/lang/String;)Z"(%ref %a, %ref %b)
  ret i32 %result
}

define internal %ref @"java/lang/String.<init>(Ljava/lang/String;)V"(%ref %text) alwaysinline {
  ret %ref %text
}

; A StringBuffer only joins options for `ilaenv`, which ignores them.
define internal %ref @"java/lang/StringBuffer.<init>(Ljava/lang/String;)V"(%ref %text) alwaysinline {
  ret %ref %text
}

define internal %ref @"java/lang/StringBuffer.append(Ljava/lang/String;)Ljava/lang/StringBuffer;"(%ref %text, %ref %more) alwaysinline {
  ret %ref %text
}

define internal %ref @"java/lang/StringBuffer.toString()Ljava/lang/String;"(%ref %text) alwaysinline {
  ret %ref %text
}

; ---- Two routines of LAPACK, by the answers that they give in Java

; The machine's arithmetic, which LAPACK would find by experiment and keep in static fields.
define internal double @"org/netlib/lapack/Dlamch.dlamch(Ljava/lang/String;)D"(%ref %query) alwaysinline {
  %letter = call i8 @first_letter(%ref %query)
  switch i8 %letter, label %unknown [
    i8 66, label %B  i8 69, label %E  i8 79, label %O  i8 80, label %P  i8 83, label %S  i8 85, label %S
  ]
B: ret double 2.0
E: ret double 0x3CA0000000000000  ; 2^-53
O: ret double 0x7FEFFFFFFFFFFFFF  ; the largest double
P: ret double 0x3CB0000000000000  ; 2^-52
S: ret double 0x0010000000000000  ; 2^-1022, also for U
unknown: ret double 0x7FF8000000000000
}

; Block sizes and the like, which LAPACK would find by taking names apart.
define internal i32 @"org/netlib/lapack/Ilaenv.ilaenv(ILjava/lang/String;Ljava/lang/String;IIII)I"(i32 %query, %ref %routine, %ref %options, i32 %n1, i32 %n2, i32 %n3, i32 %n4) alwaysinline {
  switch i32 %query, label %unknown [
    i32 1, label %block  i32 2, label %least_block  i32 3, label %crossover
    i32 10, label %is_ieee  i32 11, label %is_ieee
  ]
block:
  %letters = extractvalue %ref %routine, 1
  %is_dstebz = icmp eq i32 %letters, u0x45545344  ; DSTE, the first letter lowest
  %size = select i1 %is_dstebz, i32 1, i32 32
  ret i32 %size
least_block: ret i32 2
crossover: ret i32 32
is_ieee: ret i32 1
unknown: ret i32 -1
}
