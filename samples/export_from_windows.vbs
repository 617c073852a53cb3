' Writes this computer's queues and their messages to a file for "mqport import --all". It removes nothing.
' It is plain VBScript, tested with "mqport run". It has not been run on Windows.
'
'   cscript //nologo export_from_windows.vbs queues.jsonl
'
' Stop the programs that use the queues first, and run it as a user who may peek at them all. If a queue or a
' message cannot be read, it says which, goes on, and exits with 1.
'
' A body keeps the bytes and the type that MSMQMessage.Body gives. That is a string for every kind of string,
' and a byte array for a type that COM does not know. A script cannot read the bytes of an object or of a
' number that is not finite, and -0 becomes 0.
'
' It leaves out journals, dead letters, subqueues and outgoing queues, and names the active ones that hold
' messages. It also leaves out permissions, authentication and encryption.
Option Explicit
Const PeekAccess = 32, DenyNone = 0
Const Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
Dim application, files, output, surrogate, digitPairs(4095), queueCount, messageCount, failureCount

If WScript.Arguments.Count <> 1 Then
    WScript.StdErr.WriteLine "Name the file to write: cscript //nologo export_from_windows.vbs queues.jsonl"
    WScript.Quit 2
End If

On Error Resume Next
ExportComputer WScript.Arguments(0)
If Failed("The export did not finish") Then WScript.Quit 1
On Error GoTo 0
WScript.Echo "Queues: " & queueCount & ". Messages: " & messageCount & ". Failures: " & failureCount & "."
If failureCount > 0 Then WScript.Quit 1

Sub ExportComputer(fileName)
    Dim path
    Prepare
    If files.FileExists(fileName) Then Err.Raise 58, , fileName & " exists. Name a new file."
    ' Only a finished export gets the name, so that a part of one cannot pass for all of it.
    Set output = files.CreateTextFile(fileName & ".partial", True, True)
    For Each path In QueuePaths()
        ExportQueue path
    Next
    output.Close
    files.MoveFile fileName & ".partial", fileName
    NameQueuesLeftOut
End Sub

Sub Prepare
    Dim i
    ' JSON's decimal sign is a point.
    SetLocale 1033
    Set application = CreateObject("MSMQ.MSMQApplication")
    Set files = CreateObject("Scripting.FileSystemObject")
    Set surrogate = CreateObject("VBScript.RegExp")
    surrogate.Pattern = "[\uD800-\uDFFF]"
    For i = 0 To 4095
        digitPairs(i) = Mid(Digits, i \ 64 + 1, 1) & Mid(Digits, i Mod 64 + 1, 1)
    Next
    queueCount = 0
    messageCount = 0
    failureCount = 0
End Sub

' Reports and clears the error, if there is one.
Function Failed(what)
    Failed = Err.Number <> 0
    If Not Failed Then Exit Function
    WScript.StdErr.WriteLine what & ": " & Err.Description & " (0x" & Hex(Err.Number) & ")"
    failureCount = failureCount + 1
    Err.Clear
End Function

' Queues

' Each starts with ".\", which means the same on the computer that imports it.
Function QueuePaths()
    Dim paths, privatePaths, path
    Set paths = CreateObject("Scripting.Dictionary")
    privatePaths = application.PrivateQueues
    If IsArray(privatePaths) Then
        For Each path In privatePaths
            Select Case LCase(Mid(path, InStrRev(path, "\") + 1))
                Case "admin_queue$", "notify_queue$", "order_queue$"
                    ' These are the queue manager's own.
                Case Else
                    paths.Add "." & Mid(path, InStr(path, "\")), True
            End Select
        Next
    End If
    On Error Resume Next
    AddPublicPaths paths
    Failed "The public queues were left out"
    QueuePaths = paths.Keys
End Function

' The directory lists the public queues of every computer.
Sub AddPublicPaths(paths)
    Dim found, info, parts, computer
    If Not application.IsDsEnabled Then Exit Sub
    computer = ShortName(application.Machine)
    Set found = CreateObject("MSMQ.MSMQQuery").LookupQueue()
    found.Reset
    Set info = found.Next
    Do Until info Is Nothing
        parts = Split(info.PathName, "\")
        If ShortName(parts(0)) = computer Then paths.Add ".\" & parts(1), True
        Set info = found.Next
    Loop
End Sub

Function ShortName(computer)
    ShortName = LCase(Split(computer & ".", ".")(0))
End Function

' A failure to write is not caught here, and so ends the export.
Sub ExportQueue(path)
    Dim queue, line, message
    If Not TryOpen(path, queue, line) Then Exit Sub
    output.WriteLine line
    queueCount = queueCount + 1
    Set message = queue.PeekFirstByLookupId(False, True, True)
    Do Until message Is Nothing
        If TryMessageLine(path, message, line) Then
            output.WriteLine line
            messageCount = messageCount + 1
        End If
        Set message = queue.PeekNextByLookupId(message.LookupId, False, True, True)
    Loop
    queue.Close
End Sub

Function TryOpen(path, queue, line)
    On Error Resume Next
    OpenQueue path, queue, line
    TryOpen = Not Failed(path & " was left out")
End Function

Sub OpenQueue(path, queue, line)
    Dim info
    Set info = CreateObject("MSMQ.MSMQQueueInfo")
    info.PathName = path
    info.Refresh
    line = "{""PathName"":" & Quoted(path) & Member("Label", Quoted(info.Label)) & _
        Member("IsTransactional", Abs(info.IsTransactional)) & Member("Quota", info.Quota) & _
        Member("Journal", info.Journal) & Member("JournalQuota", info.JournalQuota) & _
        Member("BasePriority", info.BasePriority) & Member("ServiceTypeGuid", Quoted(info.ServiceTypeGuid)) & _
        Member("MulticastAddress", Quoted(info.MulticastAddress)) & "}"
    Set queue = info.Open(PeekAccess, DenyNone)
End Sub

Sub NameQueuesLeftOut
    Dim names, name
    names = application.ActiveQueues
    If Not IsArray(names) Then Exit Sub
    For Each name In names
        ' A queue may have stopped being active since it was listed.
        On Error Resume Next
        NameIfLeftOut name
        On Error GoTo 0
    Next
End Sub

Sub NameIfLeftOut(formatName)
    Dim queue
    Set queue = CreateObject("MSMQ.MSMQManagement")
    queue.Init , , formatName
    If queue.MessageCount > 0 And (InStr(formatName, ";") > 0 Or Not CBool(queue.IsLocal)) Then
        WScript.StdErr.WriteLine "Not exported: " & formatName & ". Messages: " & queue.MessageCount & "."
    End If
End Sub

' Messages

Function TryMessageLine(path, message, line)
    On Error Resume Next
    line = MessageLine(message)
    TryMessageLine = Not Failed("Message " & message.LookupId & " of " & path & " was left out")
End Function

Function MessageLine(message)
    Dim properties
    properties = Member("Priority", message.Priority) & Member("Delivery", message.Delivery) & _
        Member("MsgClass", message.MsgClass) & Member("AppSpecific", message.AppSpecific) & _
        Member("CorrelationId", Base64(message.CorrelationId)) & Member("Extension", Base64(message.Extension)) & _
        Member("MaxTimeToReceive", message.MaxTimeToReceive) & Member("Ack", message.Ack) & _
        Member("Journal", message.Journal) & Member("Trace", message.Trace) & _
        Member("ConnectorTypeGuid", Quoted(message.ConnectorTypeGuid)) & _
        QueueMember("AdminQueueInfo", message.AdminQueueInfo)
    ' A sender may set only one of the two.
    If message.ResponseQueueInfo Is Nothing Then
        properties = properties & QueueMember("ResponseDestination", message.ResponseDestination)
    Else
        properties = properties & QueueMember("ResponseQueueInfo", message.ResponseQueueInfo)
    End If
    MessageLine = "{" & LabelMember(message.Label) & BodyMembers(message.Body) & properties & "}"
End Function

Function LabelMember(label)
    If IsPlainText(label) Then
        LabelMember = """Label"":" & Quoted(label)
    Else
        LabelMember = """LabelBase64"":" & Base64(label)
    End If
End Function

Function QueueMember(key, queue)
    If Not queue Is Nothing Then QueueMember = Member(key, Quoted(queue.FormatName))
End Function

Function BodyMembers(body)
    Const Encoded = ",""BodyEncoding"":""base64"""
    Const SignedByte = 16, UnsignedInteger = 18, UnsignedLong = 19
    Dim value
    If IsObject(body) Then Err.Raise 13, , "Its body is an object, whose bytes a script cannot read."
    Select Case VarType(body)
        Case vbEmpty
            value = "null"
        Case vbString
            If IsPlainText(body) Then value = Quoted(body) Else value = Base64(body) & Encoded
        Case vbArray + vbByte
            value = Base64(body) & Encoded
        Case vbBoolean
            If body Then value = "true" Else value = "false"
        Case vbByte, vbInteger, vbLong, SignedByte, UnsignedInteger, UnsignedLong
            value = CStr(CDbl(body))
        Case vbCurrency
            value = Quoted(CStr(body))
        Case vbSingle
            value = Base64(RealBytes(CDbl(body), 8, 23)) & Encoded
        Case vbDouble, vbDate
            value = Base64(RealBytes(CDbl(body), 11, 52)) & Encoded
        Case Else
            Err.Raise 13, , "Its body has type " & VarType(body) & ", whose bytes a script cannot read."
    End Select
    BodyMembers = Member("Body", value) & Member("BodyType", VarType(body))
End Function

' The number in IEEE 754's form, little-endian. As text it would be rounded to 15 digits.
Function RealBytes(number, exponentBits, fractionBits)
    Dim exponent, fraction, top, rest, i
    ' Halved, since the largest Double would be rounded out of range.
    If Not IsNumeric(CStr(number / 2)) Then Err.Raise 6, , "Its body is not a finite number."
    exponent = 2 ^ (exponentBits - 1) - 1
    fraction = Abs(number)
    Do While fraction >= 2
        fraction = fraction / 2
        exponent = exponent + 1
    Loop
    Do While fraction < 1 And exponent > 1
        fraction = fraction * 2
        exponent = exponent - 1
    Loop
    If fraction < 1 Then exponent = 0 Else fraction = fraction - 1
    If number < 0 Then exponent = exponent + 2 ^ exponentBits

    ' A Double cannot hold all 64 bits, so the sign and the exponent join at the byte where they start.
    rest = fraction * 2 ^ fractionBits
    top = exponent * 2 ^ (fractionBits Mod 8)
    RealBytes = ""
    For i = 0 To (exponentBits + fractionBits) \ 8
        If i = fractionBits \ 8 Then rest = rest + top
        RealBytes = RealBytes & ChrB(rest - Int(rest / 256) * 256)
        rest = Int(rest / 256)
    Next
End Function

' JSON

Function Member(key, value)
    Member = ",""" & key & """:" & value
End Function

' Half of a character, or of a surrogate pair, has no place in JSON.
Function IsPlainText(text)
    IsPlainText = LenB(text) Mod 2 = 0 And Not surrogate.Test(text)
End Function

Function Quoted(text)
    Dim escaped, code
    escaped = Replace(Replace(text, "\", "\\"), """", "\""")
    For code = 0 To 31
        escaped = Replace(escaped, ChrW(code), "\u" & Right("000" & Hex(code), 4))
    Next
    Quoted = """" & escaped & """"
End Function

' Takes a string or a byte array, and gives a JSON string. Appending copies a string, and MidB copies an array,
' so the work is done on short pieces of one copy, which are joined once.
Function Base64(value)
    Const PieceSize = 768
    Dim bytes, pieces(), i
    Base64 = """"""
    If IsArray(value) Then
        If UBound(value) < LBound(value) Then Exit Function
    End If
    If LenB(value) = 0 Then Exit Function
    bytes = MidB(value, 1)
    ReDim pieces((LenB(bytes) - 1) \ PieceSize)
    For i = 0 To UBound(pieces)
        pieces(i) = PieceInBase64(MidB(bytes, i * PieceSize + 1, PieceSize))
    Next
    Base64 = """" & Join(pieces, "") & """"
End Function

Function PieceInBase64(piece)
    Dim padding, bytes, text, group, i
    padding = (3 - LenB(piece) Mod 3) Mod 3
    bytes = MidB(piece & ChrB(0) & ChrB(0), 1)
    For i = 1 To LenB(piece) Step 3
        group = AscB(MidB(bytes, i, 1)) * 65536 + CLng(AscB(MidB(bytes, i + 1, 1))) * 256 + AscB(MidB(bytes, i + 2, 1))
        text = text & digitPairs(group \ 4096) & digitPairs(group Mod 4096)
    Next
    PieceInBase64 = Left(text, Len(text) - padding) & String(padding, "=")
End Function
