' Reports a private queue's depth as a monitoring system wants it: one line, and an exit code of
' 0 (OK), 1 (warning), 2 (critical) or 3 (unknown).
'
'   mqport run samples/depth_monitor.vbs /queue:orders /warn:100 /critical:1000
Option Explicit
Dim name, warn, critical, depth

name = WScript.Arguments.Named("queue")
If name = "" Then Finish 3, "give /queue:NAME, and perhaps /warn:N and /critical:N"
warn = Threshold("warn", 100)
critical = Threshold("critical", 1000)

On Error Resume Next
depth = DepthOf("DIRECT=OS:.\private$\" & name)
If Err.Number <> 0 Then Finish 3, Err.Description
On Error GoTo 0

If depth >= critical Then Finish 2, name & " holds " & depth
If depth >= warn Then Finish 1, name & " holds " & depth
Finish 0, name & " holds " & depth

Function DepthOf(formatName)
    Dim info, queue, management
    ' MSMQManagement sees an empty queue only while it is open.
    Set info = CreateObject("MSMQ.MSMQQueueInfo")
    info.FormatName = formatName
    Set queue = info.Open(MQ_PEEK_ACCESS, MQ_DENY_NONE)
    Set management = CreateObject("MSMQ.MSMQManagement")
    management.Init , , formatName
    DepthOf = management.MessageCount
End Function

Function Threshold(key, usual)
    Threshold = usual
    If Not WScript.Arguments.Named.Exists(key) Then Exit Function
    If Not IsNumeric(WScript.Arguments.Named(key) & "") Then Finish 3, "/" & key & " needs a number"
    Threshold = CDbl(WScript.Arguments.Named(key))
End Function

Sub Finish(code, text)
    WScript.Echo Array("OK", "WARNING", "CRITICAL", "UNKNOWN")(code) & ": " & text
    WScript.Quit code
End Sub
